// Keeps a page up to date with its event, and makes its clock tick. Every page works without it.
"use strict";

const POLL_MS = 4000;
const PATIENCE_MS = 10000;
const TICK_MS = 250;
const NOT_MODIFIED = 304;
const NOT_FOUND = 404;
const GONE = [403, NOT_FOUND, 410];
// The Date header has whole seconds, so a smaller difference between the two clocks means nothing.
const LEAST_SKEW_MS = 2000;

let skewMs = 0;
let isPolling = false;

function page() {
  return document.getElementById("page");
}

function isEdited(field) {
  if (field.type === "radio" || field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.tagName === "SELECT") {
    const defaultIndex = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(defaultIndex, 0);
  }
  return field.value !== field.defaultValue;
}

function isBeingFilledIn() {
  const fields = [...page().querySelectorAll("input, select, textarea")];
  return fields.some((field) => field === document.activeElement || isEdited(field));
}

function get(address, headers = {}) {
  return fetch(address, { headers, cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE_MS) });
}

async function refresh() {
  const source = page().dataset.source || location.href;
  const response = await get(source);
  if (GONE.includes(response.status)) return location.replace(source);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const freshPage = fresh.getElementById("page");
  if (!freshPage) throw new Error(response.statusText);

  if (isBeingFilledIn()) {
    // The rest keeps its old revision, and so is replaced once the form is left alone.
    page().querySelector("header").replaceWith(freshPage.querySelector("header"));
  } else {
    keepPlace(freshPage);
    document.title = fresh.title;
  }
  tick();
}

// Swaps the page, with whatever the reader had unfolded or panned to left as it was.
function keepPlace(freshPage) {
  const unfolded = [...page().querySelectorAll("details")].map((details) => details.open);
  const pannedTo = [...page().querySelectorAll(".pan")].map((pan) => pan.scrollLeft);
  const freshDetails = freshPage.querySelectorAll("details");
  if (freshDetails.length === unfolded.length) {
    freshDetails.forEach((details, place) => (details.open = unfolded[place]));
  }
  page().replaceWith(freshPage);
  freshPage.querySelectorAll(".pan").forEach((pan, place) => pan.scrollTo(pannedTo[place] ?? 0, 0));
}

async function poll() {
  if (document.hidden || isPolling) return;
  isPolling = true;
  const offline = document.getElementById("offline");
  offline.textContent ||= "Can't reach the event. This page may be out of date.";
  try {
    const response = await get(page().dataset.poll, { "If-None-Match": `"${page().dataset.revision}"` });
    const skew = Date.parse(response.headers.get("Date")) - Date.now();
    skewMs = Math.abs(skew) >= LEAST_SKEW_MS ? skew : 0;
    if (response.ok) await refresh();
    offline.hidden = response.ok || response.status === NOT_MODIFIED;
  } catch {
    offline.hidden = false;
  }
  isPolling = false;
}

function tick() {
  const clock = page().querySelector(".clock");
  if (!clock?.dataset.endsAt) return;
  const left = Math.ceil(clock.dataset.endsAt - (Date.now() + skewMs) / 1000);
  const seconds = Math.abs(left);
  const twoDigits = (count) => String(Math.floor(count) % 60).padStart(2, "0");
  const sign = left < 0 ? "-" : "";
  clock.textContent = `${sign}${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
  clock.classList.add("ticking");
  clock.classList.toggle("overtime", left < 0);
}

setInterval(poll, POLL_MS);
setInterval(tick, TICK_MS);
document.addEventListener("visibilitychange", poll);
tick();
poll();
