"""The history command. Every run names a stand-in on loopback as its source."""

import gzip
import json
import signal
import socket
import subprocess
import sys
import traceback
from datetime import date, datetime, timedelta
from threading import Event

import pytest

import guesstree
from answer_service import answer_service, puzzle, reply, word_of
from guesstree import HistoryUpdate, InputError, MachineError
from guesstree.library.history import service as client
from guesstree.model.words import bundled
from guesstree.reading.history import past_answers
from systems import posix_only


def day(number):
    return date(2021, 6, 19) + timedelta(number)


def days(*numbers):
    return list(map(day, numbers))


def rows(*numbers):
    return "date,word\n" + "".join(f"{day(n)},{word_of(day(n))}\n" for n in numbers)


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with answer_service() as server:
        yield server


@pytest.fixture(autouse=True)
def sleeps(monkeypatch):
    """The waits that the client would have made."""
    waits = []
    monkeypatch.setattr(client, "sleep", waits.append)
    return waits


@pytest.fixture
def file(tmp_path):
    return tmp_path / "answers.csv"


@pytest.fixture
def update(service, file):
    def update(count=5, **options):
        options = {"source": service.source, "on": day(count), **options}
        return guesstree.update_history(file, **options)

    return update


@pytest.fixture
def failure(update):
    """The message of an update that fails. Not even its traceback may hold a reply's word."""

    def failure(*arguments, **options):
        with pytest.raises(MachineError, match="Run the same command later to go on") as caught:
            update(*arguments, **options)
        shown = "".join(traceback.format_exception(caught.value, limit=0)).lower()
        assert not any(word in shown for word in ("zesty", *map(word_of, days(*range(9)))))
        return str(caught.value)

    return failure


def test_a_new_file_is_read_by_past(update, service, file):
    steps = []
    assert update(3, progress=steps.append) == HistoryUpdate(3, day(2), 3)
    assert file.read_text() == rows(0, 1, 2)
    assert [p.day for p in past_answers(file, bundled("daily"), day(3))] == days(0, 1, 2)
    assert [(step.done, step.size) for step in steps] == [(0, 3), (1, 3), (2, 3)]
    assert service.agent == f"guesstree/{guesstree.__version__}"
    assert list(file.parent.iterdir()) == [file]


def test_only_missing_days_are_asked_for(update, service, file):
    file.write_text(rows(1, 3, 9))
    assert update() == HistoryUpdate(5, day(4), 3)
    assert update() == HistoryUpdate(5, day(4), 0)
    assert (service.asked, file.read_text()) == (days(0, 2, 4), rows(0, 1, 2, 3, 4, 9))


def test_a_word_that_no_list_has_is_asked_for_once(update, service, file):
    service.scripts[day(0)] = [puzzle(day(0), solution="QQQQZ")]
    assert update(1).days == update(1).days == 1
    assert (service.asked, file.read_text()) == (days(0), "date,word\n2021-06-19,qqqqz\n")


@pytest.mark.parametrize("on", [None, date.today(), datetime.now(), "2999-01-01"])
def test_today_is_never_asked_for(update, service, on):
    update(since=date.today() - timedelta(2), on=on)
    assert len(service.asked) >= 2
    assert max(service.asked) < date.today()


def test_the_period_starts_with_the_game_and_may_be_empty(update, service, file):
    assert update(3, since=day(3)) == HistoryUpdate(0, None, 0)
    assert not file.exists()
    update(2, since="1 Jan 2020")
    assert service.asked == days(0, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"since": "soon"}, "--since 'soon' is not a date"),
        ({"since": "1/2/2022"}, "Give --since 2022-01-02 or"),
        ({"since": day(6)}, "--since 2021-06-25 is too late"),
        ({"on": "2020-01-01"}, "before the game's first day"),
    ],
)
def test_bad_dates_are_refused(update, service, options, message):
    with pytest.raises(InputError, match=message):
        update(**options)
    assert service.asked == []


@pytest.mark.parametrize(
    ("old", "new"), [("{date}", "x"), ("{date}", "#{date}"), ("http", "ftp"), ("http://", "")]
)
def test_a_bad_source_is_refused(update, service, old, new):
    with pytest.raises(InputError, match="--source must be"):
        update(source=service.source.replace(old, new))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("date,word\n2021-06-19,cigar\n2021-06-19,march\n2021-06-21,sissy", "utf-8"),
        ("date,word\n2021-06-19,cigar/march\n2021-06-21,sissy\n2099-01-01,\n", "utf-8"),
        ("2021-06-21,SISSY\n2021-06-19,CIGAR\n", "utf-8"),
        ("Date,Word\r\n6/19/2021,cigar\r\n6/21/2021,sissy\r\n1/1/2099,zesty\r\n,\r\n", "utf-8-sig"),
        ("sep=;\r\ndate;word\r\n19.06.21;cigar\r\n21.06.21;sissy\r\n", "utf-8"),
        ("date\tword\r\n19-Jun-21\tcigar\r\n21-Jun-21\tsissy\r\n", "utf-16"),
        ('"date","word"\r"2021-06-19","cigar"\r"2021-06-21","sissy"\r', "utf-8"),
        ("# mine\ndate,word\n2021-06-19,cigar # in 3\n\n2021-06-21,sissy\n# end\n", "utf-8"),
        ('date,word,note\n2021-06-19,cigar,"at the café,\nin 3"\n2021-06-21,sissy,\n', "cp1252"),
    ],
)
def test_a_users_file_only_gains_lines(update, service, file, text, encoding):
    file.write_bytes(text.encode(encoding))
    assert (update(4).days, update(4).added, service.asked) == (4, 0, days(1, 3))
    lines = file.read_bytes().decode(encoding).splitlines(keepends=True)
    kept = "".join(line for line in lines if not line.startswith(("2021-06-20", "2021-06-22")))
    assert kept in (text, text + "\n")
    played = past_answers(file, bundled("daily"), day(4), encoding=encoding)
    expected = {(day(0), "cigar"), (day(2), "sissy"), *((d, word_of(d)) for d in days(1, 3))}
    assert {(p.day, p.word) for p in played if p.word != "march"} == expected


@pytest.mark.parametrize("text", ["", "\n", "date,word", rows(9)])
def test_a_file_with_no_past_day_is_filled(update, file, text):
    file.write_text(text)
    update(1)
    assert [played.day for played in past_answers(file, bundled("daily"), day(1))] == days(0)


@pytest.mark.parametrize(
    "content",
    [
        b"My notes\n",
        b"# A title\n",
        b"cigar\nrebut\n",
        b"word,date\ncigar,2021-06-19\n",
        b"CIGAR 0 06/19/21\n",
        b'[{"print_date": "2021-06-19", "solution": "cigar"}]',
        b"date,fruit\n2021-06-19,apple\n",
        b"date,word\n2021-06-19,12\n",
        b"date,word,used\n2021-06-19,cigar,yes\n2021-06-20,rebut,no\n",
        b"date,word\n2021-06-19,cigar\nlater,zesty\n",
        b"\x89PNG\r\n\0\xff",
        b"\xff\xfea",
        pytest.param(b"date,word\n" + b" " * 2**22, id="huge"),
    ],
)
def test_another_file_is_refused(update, service, file, content):
    file.write_bytes(content)
    with pytest.raises(InputError) as caught:
        update()
    assert str(caught.value).startswith(str(file))
    assert "zesty" not in str(caught.value)
    assert (file.read_bytes(), service.asked) == (content, [])


def test_the_advice_on_unclear_dates_works(update, service, file):
    file.write_text("date,word\n1/2/2022,cigar\n")
    period = {"since": "2022-02-01", "on": "2022-02-03"}
    with pytest.raises(InputError, match="--column order=day-first"):
        update(**period)
    update(**period, column="order=day-first")
    assert service.asked == [date(2022, 2, 2)]


def test_an_edit_during_the_run_is_kept(update, service, file):
    def edit(handler):
        file.write_text(file.read_text() + "# mine\n")
        puzzle(day(1))(handler)

    service.scripts[day(1)] = [edit]
    update(2)
    assert file.read_text().replace("# mine\n", "!") == rows(0) + "!" + rows(1)[len(rows()) :]


def test_each_request_waits_its_turn_and_retries_back_off(update, service, sleeps):
    service.scripts[day(0)] = [reply(500), reply(429, Retry_After=7), reply(503, Retry_After="x")]
    assert update(2).added == 2
    assert service.asked == days(0, 0, 0, 0, 1)
    assert sleeps == [0.5, 0.2, 7, 0.2, 2, 0.2, 0.2]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (reply(404, b"zesty"), "HTTP 404"),
        (puzzle(day(2)), "print_date"),
        (puzzle(day(1), print_date="zesty"), "print_date"),
        (puzzle(day(1), solution="zesty\n"), "five letters"),
        (puzzle(day(1), solution="=1+11"), "five letters"),
        (puzzle(day(1), solution=None), "five letters"),
        (reply(body=b"<p>zesty"), "not a JSON object"),
        (reply(body=b'["zesty"]'), "not a JSON object"),
        (puzzle(day(1), editor="x" * 70_000), "64 KB"),
        (reply(body=gzip.compress(b" " * 10**6), Content_Encoding="gzip"), "64 KB"),
    ],
)
def test_a_bad_day_is_passed_over(failure, update, service, file, bad, reason):
    service.scripts[day(1)] = [bad]
    message = failure(3)
    assert all(part in message for part in ("for 2021-06-20", reason, "--since 2021-06-21"))
    assert (service.asked, file.read_text()) == (days(0, 1, 2), rows(0, 2))
    assert (update(3).added, file.read_text()) == (1, rows(0, 1, 2))


@pytest.mark.parametrize("status", [404, 500])
def test_a_long_gap_does_not_block_later_days(failure, service, file, status):
    for gap in days(*range(1, 20)):
        service.scripts[gap] = [reply(status)] * 4
    assert "Added 4 of 23 missing days" in failure(23)
    assert file.read_text() == rows(0, 20, 21, 22)


def not_http(handler):
    handler.wfile.write(b"zesty\r\n\r\n")
    handler.close_connection = True


@pytest.mark.parametrize(
    ("always", "requests", "reason"),
    [
        (reply(403, b"zesty"), 1, "refused the request (HTTP 403)"),
        (reply(302, Location="/2021-06-20.json?zesty"), 1, "has moved"),
        (reply(429, Retry_After=3600), 1, "more than 60 seconds"),
        (reply(503, Retry_After="Fri, 01 Jan 2100 00:00:00 GMT"), 1, "more than 60 seconds"),
        (reply(503), 4, "too busy"),
        (not_http, 4, "broke off"),
        (reply(body=b"zesty", Content_Length=99, Connection="close"), 4, "broke off"),
        (reply(404), 8, "check --source"),
        (reply(500), 8, "HTTP 500"),
    ],
)
def test_a_failing_service_is_soon_given_up(failure, service, file, always, requests, reason):
    service.scripts[day(0)], service.always = [puzzle(day(0))], always
    assert "Added 1 of 1,000" in failure(1000)
    service.asked.clear()
    assert reason in failure(1000)
    assert (len(service.asked), file.read_text()) == (requests, rows(0))


def test_a_dead_service_leaves_no_file(failure, file):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        source = f"http://127.0.0.1:{unheard.getsockname()[1]}/{{date}}"
        assert "could not be reached" in failure(source=source)
    assert not file.exists()


def test_a_missing_file_of_certificates_is_named(failure, service, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "absent.pem")
    assert "absent.pem" in failure(source=service.source.replace("http", "https"))


@pytest.mark.parametrize("start", [b"X-Slow: ", b"Content-Length: 60000\r\n\r\n"])
def test_a_trickling_reply_times_out(failure, service, monkeypatch, start):
    over = Event()

    def trickle(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n" + start)
        for _ in range(1000):
            if not over.wait(0.002):
                handler.wfile.write(b" ")
        handler.close_connection = True

    monkeypatch.setattr(client, "REPLY_SECONDS", 0.1)
    service.always = trickle
    message = failure()
    over.set()
    assert "no whole reply" in message


def test_the_command(run, service, file):
    command = ["history", file.name, "--source", service.source, "--since", day(1), "--on"]
    made = run(*command, day(2))
    assert made.stdout == "Added 1 day. answers.csv has 1 day, up to 2021-06-20.\n"
    updated = run(*command, day(3), "--json")
    assert json.loads(updated.stdout) == {"days": 2, "last": "2021-06-21", "added": 1}
    service.always = reply(403)
    refused = run(*command, day(4), "--json")
    assert (refused.returncode, refused.stdout, made.stderr + updated.stderr) == (3, "", "")
    assert file.read_text() == rows(1, 2)


@posix_only("sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_keeps_its_days(service, file, name):
    def interrupt(_handler):
        process.send_signal(getattr(signal, name))
        process.wait()

    service.scripts[day(2)] = [interrupt]
    command = [sys.executable, "-m", "guesstree", "history", file, "--source", service.source]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    said = process.communicate(timeout=60)[1]
    assert file.read_text() == rows(0, 1)
    if name == "SIGINT":
        assert (process.returncode, "Run the same command to go on" in said) == (130, True)


def test_no_other_command_loads_an_http_client():
    clients = "{'requests', 'urllib3', 'http.client', 'ssl'}"
    code = (
        "import sys, typer, guesstree.cli as cli; "
        "list(typer.main.get_command(cli.app).commands.values()); "
        f"print(*{clients} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "\n"
