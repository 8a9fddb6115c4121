"""Stored progress, and how an assignment keeps it."""

import pytest

from bayes_site.teaching import sitting
from bayes_site.teaching.records import Standing, Tally
from bayes_site.teaching.worksheet import Attempt
from tests.site.visit import visit

LINK = "topics=beta&level=1&count=2&seed=1"


def test_version_1_records_open():
    tally = Tally('{"v":1,"topics":{"beta/2":[3,1]},"last":["beta/2/9",true,false]}')
    for _again in range(2):
        tally.note("beta/2/9", solved=True)
        tally = Tally(tally.text)
    assert tally.topics == {"beta/2": (3, 2)}
    standing = Standing('{"v":1,"at":1,"slots":[[0,100,0],[2,50,1],[0,null,0]]}', 3)
    assert (standing.at, standing.score, standing.slots[1].attempt) == (1, 50, 2)


@pytest.mark.parametrize("text", ["", "{", "[]", "3", '{"v":1}', '{"v":1,"topics":3,"slots":[[]]}'])
def test_a_garbled_record_is_a_fresh_start(text):
    assert Tally(text).topics == {}
    assert Standing(text, 1).score == 0


def test_the_longest_record_fits_scorm():
    standing = Standing("", 100)
    for slot in standing.slots:
        slot.attempt, slot.best = 10**6, 100
    assert len(standing.text(in_lms=True)) < 4096


def test_the_latest_working_is_what_an_lms_keeps():
    standing, answers = Standing("", 100), ["0.1234"] * 26
    standing.work = {f"{i}/0": Attempt(answers, answers, "") for i in range(100)}
    record = standing.text(in_lms=True)
    assert len(record) <= 4096
    assert list(Standing(record, 100).work.items())[-12:] == list(standing.work.items())[-12:]


class Tab:
    def __init__(self, storage):
        self.page, self.storage = visit("assignment", LINK), storage
        self.change({})

    def change(self, changes):
        self.page.change(changes)
        if stored := self.page.keep(lambda name: self.storage.get(name, "")):
            self.storage[stored[0]] = stored[1].record

    def turn_to(self, place):
        self.change(self.page.state.pressing("overview", str(place)))

    def type(self, text):
        values = [f"{sitting.name(self.page.state.inputs)} 0 1 2", text, "", ""]
        self.change(self.page.state.editing("answers", "answers", values))

    @property
    def first_box(self):
        return sitting.SHEET.attempt(self.page.state.inputs).answers[0]


def test_an_older_tab_does_not_overwrite_newer_working():
    storage = {}
    older = Tab(storage)
    older.type("1")
    Tab(storage).type("2")
    older.turn_to(1)
    older.type("7")
    older.turn_to(0)
    assert (older.first_box, Tab(storage).first_box) == ("2", "2")
