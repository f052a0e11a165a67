// The audio and video elements that start by themselves with their sound on.

const LOAD_SOUND_MS = 3000;
const SAMPLES_A_SECOND = 8000;
// About 60 dB under full scale, which is more than an encoder adds to silence.
const AUDIBLE_LEVEL = 0.001;

/**
 * The seconds from the first to the last sound that a player plays, or null if its file cannot be read.
 * Many videos have a sound track of pure silence, so the track has to be decoded.
 * @param {HTMLMediaElement} player
 * @param {number} maxBytes
 */
async function audibleSeconds(player, maxBytes) {
  const { readyState, currentSrc, mozHasAudio, webkitAudioDecodedByteCount, webkitVideoDecodedByteCount } = /** @type {any} */ (player);
  const hasNoTrack = mozHasAudio === false || (webkitVideoDecodedByteCount > 0 && webkitAudioDecodedByteCount === 0);
  if (readyState >= player.HAVE_FUTURE_DATA && hasNoTrack) return 0;
  // A fragment such as #t=8,10 plays only that part.
  const [start, end] = (/[#&]t=(?:npt:)?([\d.]*)(?:,([\d.]+))?(?:&|$)/.exec(currentSrc) ?? []).slice(1).map((time) => Number(time) * SAMPLES_A_SECOND);
  try {
    const response = await fetch(currentSrc, { cache: "force-cache", mode: "same-origin", signal: AbortSignal.timeout(LOAD_SOUND_MS) });
    if (Number(response.headers.get("content-length")) > maxBytes) return null;
    const sound = await new OfflineAudioContext(1, 1, SAMPLES_A_SECOND).decodeAudioData(await response.arrayBuffer());
    const channels = Array.from({ length: sound.numberOfChannels }, (_, channel) => {
      // Firefox lets the probes read only an array of their own.
      const samples = new Float32Array(sound.length);
      sound.copyFromChannel(samples, channel);
      return samples.subarray(start || 0, end || undefined);
    });
    const isAudible = (/** @type {number} */ sample) => Math.abs(sample) > AUDIBLE_LEVEL;
    return Math.max(...channels.map((samples) => samples.findLastIndex(isAudible) - samples.findIndex(isAudible))) / SAMPLES_A_SECOND;
  } catch {
    return null;
  }
}

/**
 * Lists the players that are set to start by themselves with sound, and that show no controls of their own.
 * Whether one is playing does not count: a browser lets it play only on sites that its user has been to.
 * @param {Scope & {stop_words: string, max_bytes: number}} request
 */
function readAutoplayingSounds({ stop_words, max_bytes, ...scope }) {
  const page = pageReader(scope);
  const players = /** @type {HTMLMediaElement[]} */ (page.all.filter((one) => one instanceof HTMLMediaElement && page.isInScope(one)));
  return Promise.all(players.flatMap((player) => {
    const wasStopped = player.paused && player.played.length > 0 && !player.ended;
    const hasSource = player.currentSrc !== "" && player.networkState !== player.NETWORK_NO_SOURCE;
    if (!player.autoplay || player.muted || !player.volume || wasStopped || !hasSource || (player.controls && page.isVisible(player))) return [];
    const facts = { element: page.describe(player), loops: player.loop, ...stopControlFacts(player, stop_words, page) };
    return audibleSeconds(player, max_bytes).then((seconds) => ({ ...facts, seconds }));
  }));
}

register({ "autoplaying-sounds": readAutoplayingSounds });
