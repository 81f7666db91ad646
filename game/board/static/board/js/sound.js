// The table's sounds, synthesised: a burst of filtered noise for paper, a few notes for the result.
const TUNES = { won: [523, 659, 784, 1047], lost: [392, 330, 262], draw: [440, 440], turn: [659, 880] }; // Hz
let audio = null;

function envelope(source, start, length, volume) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  source.connect(gain).connect(audio.destination);
}

function rustle(delay, length, frequency) {
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const start = audio.currentTime + delay;
  envelope(noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), start, length, 0.5);
  noise.start(start);
}

function note(frequency, index) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  const start = audio.currentTime + 0.3 + index * 0.14;
  envelope(tone, start, 0.4, 0.15);
  tone.start(start);
  tone.stop(start + 0.4);
}

// iOS lets a context start only inside a tap, and stops it again for a call or a locked screen.
export function enableSound(stage) {
  function wake() {
    if (!stage.querySelector("#board[data-sound]")) return;
    audio ??= new AudioContext();
    audio.resume();
  }
  for (const kind of ["touchend", "mouseup", "keydown"]) addEventListener(kind, wake, true);
}

// Signals the visitor's turn in a hidden tab.
export function chime(board) {
  if (audio?.state === "running" && "sound" in board.dataset) TUNES.turn.forEach(note);
}

export function sound({ kinds }, previous, board) {
  if (audio?.state !== "running" || !("sound" in board.dataset)) return;
  if (kinds.has("play")) rustle(0.12, 0.08, 1400);
  if (kinds.has("sweep")) rustle(0, 0.35, 2600);
  if (kinds.has("draw")) for (const delay of [0.3, 0.38, 0.46]) rustle(delay, 0.05, 3400);
  const outcome = ["won", "lost", "draw"].find((name) => board.querySelector(`.felt.${name}`));
  if (outcome && previous.dataset.state !== "over") TUNES[outcome].forEach(note);
}
