"""The options of the SSH listener.

Each that docs/server.md rests on is set here even where it is asyncssh's default, as those change between versions.
"""

from typing import Any

from maproom.tui.server.gateway.spawn import CLIENT_VARIABLES
from maproom.tui.server.limits import LOGGING_IN_LIMIT, LOGIN_ATTEMPT_LIMIT, Limits

_KEEPALIVES_UNANSWERED = 3  # a client is dropped when the one after these falls due
_WINDOW_BYTES = 2**21  # far more than a client may send at once, so that a flood is noticed, not just held up
_PACKET_BYTES = 2**15

# Neither DSA nor RSA with SHA-1, as in OpenSSH.
_SIGNATURE_ALGORITHMS = (
    "ssh-ed25519",
    "ssh-ed448",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "rsa-sha2-256",
    "rsa-sha2-512",
    "sk-ssh-ed25519@openssh.com",
    "sk-ecdsa-sha2-nistp256@openssh.com",
)


def listener_options(limits: Limits) -> dict[str, Any]:
    """Returns keyword arguments for `asyncssh.listen`."""
    return {
        "config": None,  # none of this machine's SSH configuration
        "reuse_address": True,
        "backlog": 2 * LOGGING_IN_LIMIT,
        "rdns_lookup": False,
        # A ClientConnection keeps these limits, and says why it refuses. asyncssh would say nothing.
        "max_startups": None,
        "per_source_max_startups": None,
        "login_timeout": 0,
        "max_sessions": None,
        # Logging in
        "max_auth_tries": LOGIN_ATTEMPT_LIMIT,
        "public_key_auth": True,
        "pubkey_signature_algs": _SIGNATURE_ALGORITHMS,
        "kbdint_auth": True,  # lets nobody in: see ClientConnection.get_kbdint_challenge
        "password_auth": False,
        "host_based_auth": False,
        "gss_host": None,
        "authorized_client_keys": None,
        # A silent client
        "keepalive_interval": limits.stall_seconds / (_KEEPALIVES_UNANSWERED + 1),
        "keepalive_count_max": _KEEPALIVES_UNANSWERED,
        # A terminal, whose bytes pass unchanged
        "allow_pty": True,
        "accept_env": CLIENT_VARIABLES,
        "encoding": None,
        "line_editor": False,
        "compression_algs": ["none"],
        "window": _WINDOW_BYTES,
        "max_pktsize": _PACKET_BYTES,
        # Nothing else
        "agent_forwarding": False,
        "x11_forwarding": False,
        "sftp_factory": None,
        "allow_scp": False,
    }
