"""Real parsers with known slow inputs, as their users call them. As a script, it reads TOML."""

import sys
import tomllib


def mail(data: bytes) -> None:
    import email.policy

    for part in email.message_from_bytes(data, policy=email.policy.default).walk():
        part.items()


if __name__ == "__main__":
    tomllib.loads(sys.stdin.read())
