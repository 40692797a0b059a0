// Talks to the service. A failure has the HTTP status, or 0 if there was no answer.

import { forPeople } from "./wording.js";

const CALL_MS = 35_000;
// The server sends something every 2 s.
const SILENCE_MS = 7000;
const RETRY_MS = 1500;

const failure = (message, status) => Object.assign(new Error(message), { status });

export async function request(path, options = {}, patience = CALL_MS) {
  let response, body;
  try {
    response = await fetch(path, { ...options, signal: AbortSignal.timeout(patience) });
    body = await response.json();
  } catch {
    throw failure("the service does not answer", 0);
  }
  if (!response.ok) throw failure(forPeople(body.error), response.status);
  return body;
}

/** A file that the service has to make first, which may take minutes. */
export async function fetchFile(path, signal) {
  let response, blob;
  try {
    response = await fetch(path, { signal });
    blob = await response.blob();
  } catch {
    throw failure("the service does not answer", 0);
  }
  if (!response.ok) throw failure(forPeople(JSON.parse(await blob.text()).error), response.status);
  const name = /filename\*=UTF-8''(.*)/.exec(response.headers.get("Content-Disposition"))[1];
  return new File([blob], decodeURIComponent(name), { type: blob.type });
}

export function post(path, message, patience = CALL_MS) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(message) }, patience);
}

export const call = (method, message = {}, patience = CALL_MS) =>
  post(`api/${method}`, message, patience);

/**
 * Follows a stream, across breaks, until the returned function is called. A message is
 * acknowledged once `onMessage` is done with it, which is what paces the server.
 */
export function follow(method, message, onMessage, onBreak) {
  let socket, timer;

  function stop() {
    clearTimeout(timer);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function broken(reason = "the connection was lost") {
    stop();
    timer = setTimeout(open, RETRY_MS);
    onBreak(reason);
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(broken, SILENCE_MS);
  }

  function open() {
    const url = new URL(`api/${method}`, location.href);
    const own = (socket = new WebSocket(url.href.replace(/^http/, "ws")));
    own.binaryType = "arraybuffer";
    own.onopen = () => own.send(JSON.stringify(message));
    own.onclose = () => broken();
    own.onmessage = async ({ data }) => {
      expectMore();
      const response = typeof data === "string" ? JSON.parse(data) : data;
      if (response.error) return broken(response.error);
      try {
        await onMessage(response);
      } finally {
        if (own.readyState === WebSocket.OPEN) own.send("");
      }
    };
    expectMore();
  }

  open();
  return stop;
}
