"""Makes text fit to leave the team: pseudonyms for addresses, and queries without literals or comments."""

import hmac
import re

from slotbook._query_text.addresses import find_addresses, identity
from slotbook._query_text.masking import masked

_PREFIX = "anon_"
_DIGITS = 14  # 56 bits: two of 100,000 people share a pseudonym in one store out of 14 million
_PSEUDONYM = re.compile(rf"{_PREFIX}[0-9a-f]{{{_DIGITS}}}")
_SHORTEST_SECRET = 16


class Redactor:
    """Each method leaves its own result as it is. Threads may share one."""

    def __init__(self, secret: bytes) -> None:
        if len(secret) < _SHORTEST_SECRET:
            raise ValueError(f"A redaction secret needs at least {_SHORTEST_SECRET} bytes.")
        self._secret = secret

    def principal(self, principal: str) -> str:
        """The pseudonym of a whole user_email or principal_subject, whether or not it is an address."""
        if not principal.strip() or _PSEUDONYM.fullmatch(principal):
            return principal
        digest = hmac.digest(self._secret, identity(principal).encode(errors="surrogatepass"), "sha256")
        return _PREFIX + digest.hex()[:_DIGITS]

    def text(self, text: str) -> str:
        """The text with a pseudonym for each address."""
        pieces, position = [], 0
        for address in find_addresses(text):
            pieces += [text[position : address.start()], self.principal(address[0])]
            position = address.end()
        return "".join(pieces) + text[position:]

    def query(self, sql: str, is_truncated: bool = False) -> str:
        """The query with `?` for each literal, and no comment or address. `…` stands for a rest that is withheld."""
        return masked(sql, is_truncated, self.text)
