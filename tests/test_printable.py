from pai_guard.printable import printable


def test_what_could_steer_a_terminal_is_spelled_out():
    assert printable("a\x1b[2J\n\u202eb") == "a\\x1b[2J\\n\\u202eb"


def test_ordinary_writing_stays_as_it_is():
    text = "10\u00a0km, 👩\u200d💻, می\u200cرود"
    assert printable(text) == text
