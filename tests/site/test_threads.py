from queue import SimpleQueue
from threading import Event

from tests.servers import PATIENCE
from tracker import threads


def test_write_does_not_wait_for_busy_readers():
    pool, polls_may_end, written = threads.Threads(), Event(), Event()
    for _ in range(3 * threads.THREADS):
        pool.read(lambda: polls_may_end.wait(PATIENCE))

    pool.write(written.set)

    assert written.wait(PATIENCE / 2)
    polls_may_end.set()


def test_read_waits_for_a_write_that_has_just_begun(monkeypatch):
    monkeypatch.setattr(threads, "HEAD_START", PATIENCE)
    pool, read, order = threads.Threads(), Event(), SimpleQueue()

    pool.write(lambda: order.put("overtaken" if read.wait(0.2) else "written"))
    pool.read(lambda: (read.set(), order.put("read")))

    assert [order.get(timeout=PATIENCE) for _ in range(2)] == ["written", "read"]


def test_long_write_does_not_stop_the_reads():
    pool, import_may_end, read = threads.Threads(), Event(), Event()
    pool.write(lambda: import_may_end.wait(PATIENCE))

    pool.read(read.set)

    assert read.wait(PATIENCE / 2)
    import_may_end.set()
