// How long pages wait, in milliseconds. The benchmark's simulated pages read these lines too.

export const TICK_MS = 1000;
export const HEARTBEAT_MS = 8000;
export const ASK_WHILE_WAITING_MS = 2000;
export const ASK_FOR_REPLY_MS = 100;
export const ANSWER_WITHIN_MS = 6000;
export const ANSWER_WITHIN_AT_MOST_MS = 48000;

// After a failure: twice as long each time, and cut at random by up to half, so that a school
// does not come back in the same instant.
export const RETRY_FIRST_MS = 400;
export const RECONNECT_AT_MOST_MS = 3000;
export const RETRY_AT_MOST_MS = 8000;

// A page that keeps asking rests for longer, the longer it had to wait: moves come first.
export const POLL_REST_PER_WAIT = 4;
export const REFRESH_REST_PER_WAIT = 10;
export const REFRESH_REST_AT_LEAST_MS = 500;
export const REFRESH_REST_AT_MOST_MS = 5000;

// Nothing announces that a pupil has gone quiet, so a live page also asks now and then.
export const REFRESH_MS = 10000;
export const REFRESH_WITHOUT_SOCKET_MS = 2000;

export function backoff(failures, atMost) {
  return Math.min(RETRY_FIRST_MS * 2 ** failures, atMost) * (1 - Math.random() / 2);
}
