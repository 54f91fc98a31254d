"""Makes text fit to leave the team: pseudonyms for addresses, and queries without literals or comments."""

import hmac

from slotbook._query_text.addresses import PSEUDONYM, PSEUDONYM_DIGITS, PSEUDONYM_PREFIX, find_addresses, identity
from slotbook._query_text.masking import masked

_SHORTEST_SECRET = 16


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
        digest = hmac.digest(self._secret, identity(principal).encode(errors="surrogatepass"), "sha256")
        return PSEUDONYM_PREFIX + digest.hex()[:PSEUDONYM_DIGITS]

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
