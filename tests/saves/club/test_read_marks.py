import pytest

from maproom.core.club.shared_game import CHAT_KEPT, ChatMessage
from maproom.saves.club.folder import ClubFolder


@pytest.fixture
def marks(tmp_path):
    return ClubFolder(tmp_path).read_marks


def said(by, *texts):
    return [ChatMessage(by, text, 0) for text in texts]


def test_a_mark_is_for_one_member_and_one_game(marks):
    chat = said("bob", "Hello", "Ready?")
    marks.mark_read("ann", "one", chat)
    assert marks.unread("ann", "one", chat) == []
    assert marks.unread("ann", "two", chat) == chat
    assert marks.unread("cy", "one", chat) == chat


def test_the_same_words_said_again_are_unread(marks):
    marks.mark_read("ann", "one", said("bob", "Hello"))
    assert marks.unread("ann", "one", said("bob", "Hello", "Hello")) == said("bob", "Hello")


def test_whoever_replies_has_read_what_came_before(marks):
    chat = said("bob", "Hello") + said("ann", "Hi") + said("bob", "Ready?")
    assert marks.unread("ann", "one", chat) == said("bob", "Ready?")


def test_a_mark_outlasts_the_dropping_of_the_oldest_messages(marks):
    chat = said("bob", *map(str, range(CHAT_KEPT + 3)))
    marks.mark_read("ann", "one", chat[:CHAT_KEPT])
    assert marks.unread("ann", "one", chat[-CHAT_KEPT:]) == chat[-3:]
