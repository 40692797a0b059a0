"""What a camera is to read after a change, given what it reads now."""

import copy

from irwatch.errors import BadInputError
from irwatch.sources.address import HIDDEN, shown, without_login
from irwatch.v1 import service_pb2 as api
from irwatch.v1.streams_pb2 import CameraSpec
from irwatch.v1.types_pb2 import SourceOptions

OWN_FIELDS = ("realtime", "loop", "calibration")


def edited(old: CameraSpec, change: api.UpdateCameraRequest) -> api.AddCameraRequest:
    source, username, password = without_login(old.source)
    request = api.AddCameraRequest(
        camera_id=change.new_camera_id.strip() or old.camera_id,
        source=change.source.strip() if change.HasField("source") else source,
        options=old.options,
        **{name: getattr(old, name) for name in OWN_FIELDS},
    )
    options = request.options
    _, new_username, new_password = without_login(request.source)
    options.username = "" if new_username else options.username or username
    options.password = "" if new_password else options.password or password
    for field, value in change.ListFields():
        if field.name in OWN_FIELDS:
            setattr(request, field.name, value)
        elif field.name in SourceOptions.DESCRIPTOR.fields_by_name and value != HIDDEN:
            setattr(options, field.name, value)
    return with_secrets(request, old)


def with_secrets(request: api.AddCameraRequest, old: CameraSpec | None) -> api.AddCameraRequest:
    """Each secret that is hidden, as lists and exports hide them, is the one that it had."""
    request, known = copy.copy(request), old or CameraSpec()
    source, *login = without_login(known.source)
    for name, in_address in zip(("username", "password"), login, strict=True):
        if getattr(request.options, name) == HIDDEN:
            if not (secret := getattr(known.options, name) or in_address):
                raise BadInputError(f"its {name} is {HIDDEN}, but none is stored: give it in full")
            setattr(request.options, name, secret)
    if request.source.endswith(HIDDEN):
        visible, before = request.source.removesuffix(HIDDEN), shown(source).removesuffix(HIDDEN)
        # After a change of host or path, the query may stay.
        if before == source or visible[-1:] != before[-1:]:
            raise BadInputError(f"its address ends in {HIDDEN}, but no more is stored: give it all")
        request.source = visible + source[len(before) :]
    return request
