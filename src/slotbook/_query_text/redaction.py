"""Makes text fit to leave the team: pseudonyms for addresses, and queries without literals or comments."""

import hmac
import re

from slotbook._query_text.addresses import PSEUDONYM, PSEUDONYM_DIGITS, PSEUDONYM_PREFIX, find_addresses, identity
from slotbook._query_text.masking import masked

_SHORTEST_SECRET = 16
# The name of a query that Google did not hash, or its start. It is an MD5 that would confirm a guess at a literal.
_TEXT_HASH = re.compile(r"text:[0-9a-f]{8,32}")


class Redactor:
    """Each method leaves its own result as it is. Threads may share one."""

    def __init__(self, secret: bytes) -> None:
        if len(secret) < _SHORTEST_SECRET:
            raise ValueError(f"A redaction secret needs at least {_SHORTEST_SECRET} bytes.")
        self._secret = secret

    def principal(self, principal: str) -> str:
        """The pseudonym of a whole user_email or principal_subject, whether or not it is an address."""
        if not principal.strip() or PSEUDONYM.fullmatch(principal):
            return principal
        return PSEUDONYM_PREFIX + self._digest(identity(principal))[:PSEUDONYM_DIGITS]

    def text(self, text: str) -> str:
        """The text with a pseudonym for each address, and a keyed name for each hash of a query's text."""
        pieces, position = [], 0
        for address in find_addresses(text):
            pieces += [text[position : address.start()], self.principal(address[0])]
            position = address.end()
        return _TEXT_HASH.sub(lambda name: f"anon:{self._digest(name[0])[:32]}", "".join(pieces) + text[position:])

    def query(self, sql: str, is_truncated: bool = False) -> str:
        """The query with `?` for each literal, and no comment or address. `…` stands for a rest that is withheld."""
        return masked(sql, is_truncated, self.text)

    def _digest(self, text: str) -> str:
        return hmac.digest(self._secret, text.encode(errors="surrogatepass"), "sha256").hex()
