"""Tokens and sessions end when they should."""

import contextlib
import json
import secrets

import pytest
from playwright.sync_api import expect

from irwatch.client import Client
from irwatch.errors import UnauthenticatedError
from tests.support.console import JSON, fetch
from tests.support.tools import wait_for
from workers.children import stop


@contextlib.contextmanager
def further_token(secured, name="Night shift"):
    file, token = secured.credentials / "read.token", secrets.token_hex(16)
    before = file.read_text()
    file.write_bytes(f"\ufeff{before}# A comment\r\n{token}  {name}\r\n".encode())
    wait_for(lambda: status(secured, Authorization=f"Bearer {token}") == 200, 10)
    try:
        yield token
    finally:
        file.write_text(before)


def status(secured, **headers):
    return fetch(secured, "/api/ListCameras", "{}", JSON | headers, secured.tls).status


def test_a_token_has_a_name_and_ends_with_its_line_as_do_its_streams_and_sessions(secured):
    with further_token(secured) as token:
        answer = fetch(secured, "/session", "", {"Authorization": f"Bearer {token}"}, secured.tls)
        assert json.loads(answer.text)["name"] == "Night shift"
        cookie = answer.headers["Set-Cookie"].partition(";")[0]
        assert token not in cookie
        assert status(secured, Cookie=cookie) == 200
        client = Client(secured.address, f"{token} Night shift", secured.credentials / "ca.pem")
        responses = client.subscribe_alerts(["none"])
        next(responses)
    with client, pytest.raises(UnauthenticatedError):
        next(responses)
    assert status(secured, Cookie=cookie) == status(secured, Authorization=f"Bearer {token}") == 401


@pytest.mark.parametrize("is_reachable", [True, False])
def test_signing_out_ends_the_session(visit, secured, is_reachable):
    page = visit("system", secured)
    page.get_by_label("Token").fill(secured.read)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("h1")).to_have_text("System")
    [cookie] = (f"{each['name']}={each['value']}" for each in page.context.cookies())
    assert status(secured, Cookie=cookie) == 200
    if not is_reachable:
        stop(secured.process)
    page.get_by_role("button", name="Sign out").click()
    if not is_reachable:
        expect(page.locator("body")).to_have_text("Signed outThis page no longer watches.Sign in")
        secured.start()
        wait_for(secured.answers)
        page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label("Token")).to_be_visible()
    assert status(secured, Cookie=cookie) == 401
