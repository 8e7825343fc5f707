// The device: paints the pet's own screen and light, and reports which pads are held.

import { $, $$ } from "./dom.js";

const device = $("#device");
const canvas = $("#screen");
const pads = $$(".pad");
const image = new ImageData(canvas.width, canvas.height);

const LIT = [232, 244, 255];
// At its default settings a pet drives its display and LEDs at about these levels.
const USUAL_BRIGHTNESS = 150;
const USUAL_LIGHT = 76;
const RESTING_OPACITY = 0.16;
const REACH = 24; // pixels from a spot, beyond which a finger has missed the creature

for (let at = 0; at < image.data.length; at += 4) image.data.set(LIT, at);

let spots = []; // on the creature, from its left edge
let left = 0;
let resting = false;
let panel = null; // the menu or a game, which has places of its own for the pads

function paint(pixels) {
  const columns = atob(pixels);
  const { width, height, data } = image;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      data[(y * width + x) * 4 + 3] = 255 * ((columns.charCodeAt((y >> 3) * width + x) >> (y & 7)) & 1);
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// A dim LED is a faint glow of its colour, never a dark one.
function shine(light) {
  const channels = [light >> 16, (light >> 8) & 255, light & 255];
  const peak = Math.max(...channels);
  const hue = channels.map((level) => (255 * level) / (peak || 1));
  $(".ears").style.setProperty("--light", `rgb(${hue.join(" ")} / ${Math.sqrt(peak / USUAL_LIGHT)})`);
}

export const deviceViews = {
  screen(screen) {
    paint(screen.pixels);
    shine(screen.light);
    left = screen.left;
    resting = !screen.brightness;
    $("#resting").hidden = !resting;
    canvas.style.opacity = resting ? RESTING_OPACITY : 0.7 + (0.3 * screen.brightness) / USUAL_BRIGHTNESS;
  },

  spots(now) {
    spots = now;
  },

  panel(now) {
    panel = now;
    device.classList.toggle("in-menu", panel?.name === "menu");
  },
};

// The pad that a pointer is on, or that stands for the part of the picture under it.
function padUnder({ clientX, clientY }, creatureLeft) {
  const element = document.elementFromPoint(clientX, clientY);
  if (element !== canvas) return element?.closest(".pad");
  const box = canvas.getBoundingClientRect();
  const x = ((clientX - box.x) * canvas.width) / box.width - (panel ? 0 : creatureLeft);
  const y = ((clientY - box.y) * canvas.height) / box.height;
  const distance = (place) => Math.hypot(place.x - x, place.y - y);
  const [nearest] = (panel?.places ?? spots).toSorted((one, other) => distance(one) - distance(other));
  const reached = nearest && (panel || resting || distance(nearest) < REACH);
  return reached ? pads.find(({ name }) => name === nearest.pad) : undefined;
}

// What a press means is for the firmware to say, so `report` gets the bare state of the pads.
export function feelPads(report) {
  const fingers = new Map(); // from a pointer or key to its pad

  function move(finger, pad) {
    if (pad?.matches(":disabled") || fingers.get(finger) === pad) return;
    if (pad) fingers.set(finger, pad);
    else fingers.delete(finger);
    const held = new Set(fingers.values());
    for (const one of pads) one.classList.toggle("held", held.has(one));
    report(Object.fromEntries([...held].map((one) => [one.name, true])));
  }

  let landedAt = 0; // where the creature stood then: it steps aside to speak, in mid-stroke too
  addEventListener("pointerdown", (event) => {
    landedAt = left;
    if (event.button === 0) move(event.pointerId, padUnder(event, left));
  });
  addEventListener("pointermove", (event) => {
    const stroking = fingers.has(event.pointerId);
    const pad = padUnder(event, stroking ? landedAt : left);
    if (stroking && pad && !panel) move(event.pointerId, pad);
    canvas.style.cursor = pad ? "pointer" : "";
    for (const one of pads) one.classList.toggle("pointed", one === pad && event.pointerType === "mouse");
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => move(event.pointerId));
  }

  addEventListener("keydown", (event) => {
    const typing = event.target.matches("input, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const pad = [" ", "Enter"].includes(event.key)
      ? event.target.closest(".pad")
      : pads.find((one) => one.ariaKeyShortcuts === event.key);
    if (!pad) return;
    event.preventDefault();
    move(event.code, pad);
  });
  addEventListener("keyup", (event) => move(event.code));

  for (const type of ["blur", "pagehide"]) {
    addEventListener(type, () => fingers.forEach((_, finger) => move(finger)));
  }
  device.addEventListener("contextmenu", (event) => event.preventDefault()); // a long press feeds
  for (const pad of pads) {
    pad.addEventListener("click", (event) => {
      if (event.detail) return; // else a screen reader clicked, with no pointer or key
      move("reader", pad);
      move("reader");
    });
  }
}
