from hypothesis import given
from hypothesis import strategies as st

from irwatch.errors import BadInputError
from orchestrator.storage.result_stream import Cursor


@given(st.text() | st.from_regex(r"\d{1,25}-\d{1,25}", fullmatch=True))
def test_any_cursor_is_read_back_or_refused(text):
    try:
        cursor = Cursor.parse(text)
    except BadInputError as error:
        assert "cursor" in str(error)
    else:
        assert Cursor.parse(str(cursor)) == cursor
