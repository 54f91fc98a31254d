from slotbook._store.blank_warehouse import find_blank, keep_blank


def test_a_blank_that_was_changed_is_not_used(tmp_path):
    keep_blank(tmp_path, b"whole")
    assert find_blank(tmp_path) == b"whole"
    [kept] = tmp_path.iterdir()
    kept.write_bytes(b"who")
    assert find_blank(tmp_path) is None


def test_a_cache_that_is_gone_keeps_nothing(tmp_path):
    keep_blank(tmp_path / "gone", b"whole")
    assert find_blank(tmp_path / "gone") is None
