"""Clients whose terminals are old or noisy."""

from support.noise import ODD_SEQUENCES, bracketed, click_at


def test_a_linux_console_gets_basic_colours_and_its_noise_ends_nothing(server):
    client = server.connect("ann", term_type="linux")
    client.send("n")
    client.wait_for("Scenario")
    client.send(b"\x1b[O\xe9" + b"".join(ODD_SEQUENCES) + click_at(20, 18) + bracketed("cataclysm"))
    client.wait_for("Cataclysm")
    assert client.output.isascii() and b"38;5;" not in client.output
