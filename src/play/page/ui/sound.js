// Sounds, made on the spot from a few fading tones.

import { preferences } from "./preferences.js";

/** Each tone is a pitch in hertz, a start and a length in seconds, and a loudness. */
const SOUNDS = {
  move: [
    [210, 0, 0.08, 0.4],
    [620, 0, 0.035, 0.18],
    [1500, 0, 0.015, 0.06],
  ],
  capture: [
    [880, 0, 0.03, 0.25],
    [170, 0.035, 0.11, 0.5],
    [540, 0.035, 0.05, 0.22],
  ],
  notice: [
    [660, 0, 0.2, 0.1],
    [880, 0.1, 0.3, 0.1],
  ],
  right: [
    [784, 0.05, 0.12, 0.09],
    [1175, 0.13, 0.25, 0.09],
  ],
  wrong: [
    [233, 0.05, 0.16, 0.2],
    [185, 0.16, 0.28, 0.2],
  ],
  lowTime: [
    [988, 0, 0.12, 0.16],
    [988, 0.16, 0.12, 0.16],
    [988, 0.32, 0.2, 0.16],
  ],
  end: [
    [523, 0.15, 0.5, 0.1],
    [392, 0.3, 0.7, 0.1],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the player has touched the page.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (preferences.sound) void (audio ??= new AudioContext()).resume();
  });
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!preferences.sound || audio?.state !== "running") return;
  for (const [frequency = 0, delay = 0, length = 0, loudness = 0] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
