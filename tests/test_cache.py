import pytest

from cscore.cache import MapCache, cached_folder, cached_map


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))


def lengths(words, cache, batches):
    def measure(batch):
        batches.append(batch)
        if "stop" in batch:
            raise KeyboardInterrupt
        return [len(word) for word in batch]

    return cached_map(words, measure, cache, label="", batch_size=2)


def test_a_stopped_map_keeps_its_finished_batches_for_the_same_key():
    with pytest.raises(KeyboardInterrupt):
        lengths(["", "ab", "", "stop"], MapCache("lengths", 1), [])
    batches = []
    assert lengths(["abc", "ab", ""], MapCache("lengths", 1), batches) == {"abc": 3, "ab": 2, "": 0}
    lengths(["ab"], MapCache("lengths", 2), batches)
    assert batches == [["abc"], ["ab"]]


def test_a_map_without_a_cache_writes_nothing(tmp_path):
    assert lengths(["a", "a"], None, []) == {"a": 1}
    assert not list(tmp_path.iterdir())


def test_a_folder_is_built_once_for_each_key():
    built = []
    first, again, other = (cached_folder("tool", key, built.append) for key in (1, 1, 2))
    assert (first == again != other) and len(built) == 2
