"""Asks the head."""

import secrets
import time
from typing import TypeVar

import grpc
from google.protobuf.message import Message

from irwatch.errors import LimitError, UnavailableError
from irwatch.rpc import error_for
from irwatch.v1.streams_pb2 import HeadReply, HeadRequest
from workers.ledger import Ledger

ReplyT = TypeVar("ReplyT", bound=Message)

ANSWER_SECONDS = 30
MAX_REQUEST_BYTES = 2**21


def ask_head(ledger: Ledger, method: str, request: Message, reply_type: type[ReplyT]) -> ReplyT:
    payload = request.SerializeToString()
    if len(payload) > MAX_REQUEST_BYTES:
        raise LimitError(f"a request has at most {MAX_REQUEST_BYTES:,} bytes")
    channel = ledger.channel(f"reply:{secrets.token_hex(8)}")
    question = HeadRequest(reply_channel=channel, method=method, payload=payload)
    deadline = time.monotonic() + ANSWER_SECONDS
    with ledger.redis.pubsub() as replies:
        replies.subscribe(channel)
        while message := replies.get_message(timeout=max(0, deadline - time.monotonic())):
            if message["type"] == "message":
                reply = HeadReply.FromString(message["data"])
                if reply.code:
                    raise error_for(grpc.StatusCode[reply.code], reply.details)
                return reply_type.FromString(reply.payload)
            # The subscription stands, so the answer cannot be missed.
            if not ledger.redis.publish(ledger.channel("head"), question.SerializeToString()):
                break
    raise UnavailableError("the head does not answer")
