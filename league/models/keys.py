import secrets


def new_key() -> str:
    """128 random bits, safe in a URL."""
    return secrets.token_urlsafe(16)
