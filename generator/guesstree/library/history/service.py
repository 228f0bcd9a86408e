"""Asking the game's service for one day's answer.

Any part of a reply may hold an answer. So no message quotes a reply, nor an error of the HTTP
client, which may quote one.
"""

import re
from concurrent.futures import Future
from contextlib import suppress
from datetime import date
from http import HTTPStatus
from threading import Thread
from time import sleep
from typing import NamedTuple

import orjson
import requests
import urllib3

from guesstree import __version__
from guesstree.model.errors import InputError, MachineError

PAUSE_SECONDS = 0.2
"""Before every request, so that no second has more than five."""
REPLY_SECONDS = 10.0
"""For a whole request, from looking up the host to the reply's last byte."""
RETRY_SECONDS = (0.5, 1.0, 2.0)
"""The wait before each further try."""
MAX_WAIT_SECONDS = 60
"""A longer Retry-After ends the run."""
MAX_REPLY_BYTES = 2**16

_ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_FAULTY = (HTTPStatus.INTERNAL_SERVER_ERROR, HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)


class MissedDayError(Exception):
    """The service gave no answer for this day, but it may for others. The message says why."""


class _PassingError(Exception):
    """A failure that another try may not meet. `final` is raised if the last try meets it too."""

    def __init__(self, final: Exception, wait: float = 0) -> None:
        self.final, self.wait = final, wait


class _Reply(NamedTuple):
    status: int
    retry_after: str
    body: bytes


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follow no redirect, since it might lead to today's answer."""


class Service:
    """The service at an address that holds `{date}`."""

    def __init__(self, source: str) -> None:
        _check_source(source)
        self.failures = 0
        """How many requests in a row have brought no answer."""
        self._source = source
        self._has_asked = False
        self._session = _Session()
        self._session.headers["User-Agent"] = f"guesstree/{__version__}"
        self._session.headers["Accept"] = "application/json"

    def close(self) -> None:
        self._session.close()

    def answer(self, day: date) -> str:
        """The day's word. Raises MissedDayError, or MachineError if no day is worth asking for."""
        waits = list(RETRY_SECONDS)
        while True:
            try:
                return self._ask(day)
            except _PassingError as failure:
                if not waits:
                    raise failure.final from None
                sleep(max(waits.pop(0), failure.wait))

    def _ask(self, day: date) -> str:
        if self._has_asked:
            sleep(PAUSE_SECONDS)
        self._has_asked = True
        self.failures += 1
        reply = self._get_in_time(self._source.replace("{date}", str(day)))
        _check_status(reply)
        word = _word(reply.body, day)
        self.failures = 0
        return word

    def _get_in_time(self, url: str) -> _Reply:
        """The client's time-out is for each read, so a thread fetches while this one waits."""
        reply: Future[_Reply] = Future()

        def fetch() -> None:
            try:
                reply.set_result(self._get(url))
            except Exception as error:
                reply.set_exception(error)

        Thread(target=fetch, daemon=True).start()
        try:
            return reply.result(REPLY_SECONDS)
        except (TimeoutError, requests.Timeout):
            cause = f"The service sent no whole reply within {REPLY_SECONDS:g} seconds."
        except requests.exceptions.SSLError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise MachineError("The service's certificate cannot be trusted.") from None
            cause = "No secure connection to the service could be made."
        except (requests.RequestException, urllib3.exceptions.HTTPError):
            cause = "The service could not be reached, or it broke off its reply."
        except OSError as error:  # the client's own files, such as its certificates
            raise MachineError(f"{error}.") from None
        raise _PassingError(MachineError(cause))

    def _get(self, url: str) -> _Reply:
        with self._session.get(url, timeout=REPLY_SECONDS, stream=True) as response:
            body = b""
            for chunk in response.iter_content(4096):
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    break
            return _Reply(response.status_code, response.headers.get("Retry-After", ""), body)


def _check_source(source: str) -> None:
    with suppress(ValueError):
        requests.Request("GET", source.replace("{date}", "2021-06-19")).prepare()
        if re.match(r"(?i)https?://[^#]*\{date\}", source):
            return
    raise InputError(
        "--source must be an http or https address that holds {date}, "
        "as in https://example.com/{date}.json."
    )


def _check_status(reply: _Reply) -> None:
    status = f"HTTP {reply.status}"
    if reply.status in _ABSENT:
        raise MissedDayError(f"the service does not have it ({status})")
    if reply.status in _BUSY:
        raise _PassingError(MachineError(f"The service is too busy ({status})."), _wait(reply))
    if reply.status in _FAULTY:
        raise _PassingError(MissedDayError(f"the service failed ({status})"), _wait(reply))
    if 300 <= reply.status < 400:
        raise MachineError(f"The service has moved ({status}). Give its new address as --source.")
    if reply.status != HTTPStatus.OK:
        raise MachineError(f"The service refused the request ({status}).")


def _wait(reply: _Reply) -> float:
    """The seconds that the reply asks us to wait."""
    try:
        seconds = urllib3.Retry().parse_retry_after(reply.retry_after)
    except (urllib3.exceptions.InvalidHeader, ValueError):
        return 0
    if seconds > MAX_WAIT_SECONDS:
        raise MachineError(
            f"The service asks for a wait of more than {MAX_WAIT_SECONDS} seconds "
            f"(HTTP {reply.status})."
        )
    return seconds


def _word(body: bytes, day: date) -> str:
    if len(body) > MAX_REPLY_BYTES:
        raise MissedDayError(f"the reply is larger than the limit of {MAX_REPLY_BYTES // 1024} KB")
    puzzle = None
    with suppress(orjson.JSONDecodeError):
        puzzle = orjson.loads(body)
    if not isinstance(puzzle, dict):
        raise MissedDayError("the reply is not a JSON object")
    if puzzle.get("print_date") != str(day):
        raise MissedDayError("the reply's print_date is not that day")
    word = puzzle.get("solution")
    if not (isinstance(word, str) and re.fullmatch("[A-Za-z]{5}", word)):
        raise MissedDayError("the reply's solution is not a word of five letters")
    return word.lower()
