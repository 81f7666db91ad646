// SHA-256 (FIPS 180-4). A browser lends its own only over https, and a home network has none.
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

const fraction = (number) => ((number % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

export function sha256(text) {
  const message = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const data = new DataView(padded.buffer);
  padded.set([...message, 0x80]);
  data.setUint32(padded.length - 4, message.length * 8);

  let hash = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => data.getInt32(block + 4 * index));
    let [a, b, c, d, e, f, g, h] = hash;
    ROUNDS.forEach((constant, round) => {
      const [x, y] = [words[round + 1], words[round + 14]];
      words.push((words[round] + (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + words[round + 9] + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10))) | 0);
      const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[round];
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    });
    hash = [a, b, c, d, e, f, g, h].map((word, index) => (word + hash[index]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
