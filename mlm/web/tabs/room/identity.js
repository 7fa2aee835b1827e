// @ts-nocheck
// What this browser is to a room: a student's random id, and the key of each room that it opened. Format version 1.

import { attempt, newId } from "../../static/core/dom.js";

const NAME = "masked-lm-lab:rooms";
const KEPT_MILLISECONDS = 24 * 3600 * 1000;
let kept = { version: 1, student: newSecret(), rooms: {} }; // all there is where storage is refused

export function newSecret() {
  return (newId() + newId()).padEnd(16, "0");
}

/** Another window may have changed it. */
export function identity() {
  const stored = attempt(() => JSON.parse(localStorage.getItem(NAME)));
  const known = stored?.version === 1 ? stored : kept;
  const rooms = Object.entries({ ...kept.rooms, ...known.rooms });
  kept = { ...known, rooms: Object.fromEntries(rooms.filter(([, { time }]) => Date.now() - time < KEPT_MILLISECONDS)) };
  if (!stored) save();
  return kept;
}

/** `room` has its `key`, `settings` and `at`. Returns whether it will outlast this page. */
export function keepRoom(code, room) {
  identity().rooms[code] = { ...room, time: Date.now() };
  return save();
}

export function forgetRoom(code) {
  delete identity().rooms[code];
  save();
}

function save() {
  return attempt(() => (localStorage.setItem(NAME, JSON.stringify(kept)), true)) ?? false;
}
