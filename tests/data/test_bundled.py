"""What the bundled word lists hold."""

from wordsolver import Lexicon


def test_newer_words_are_everyday_words():
    full, everyday = Lexicon.english(), Lexicon.english(common=True)
    for word in ["online", "websites", "emailed", "blogging", "smartphone", "podcasts", "wifi", "selfie"]:
        assert word in everyday
        assert everyday.rank(word) == full.rank(word) < full.rank("aasvogel")
    assert full.rank("the") < full.rank("website") < full.rank("webinar")
    assert len(everyday - full) == 0


def test_the_rude_list_has_forms_and_compounds_but_no_look_alikes():
    rude = Lexicon.rude()
    assert all(word in rude for word in ["shit", "shitting", "horseshit", "bitchy"])
    assert not any(word in rude for word in ["butter", "shatter", "spices", "assess", "crapes", "snigger"])
