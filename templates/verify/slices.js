// Runs a function* to its end, in slices short enough for the page to answer. `goOn` is told the progress, and may stop it.
const SLICE = 40; // milliseconds

// A timer would be slowed to a crawl in a tab that is out of sight.
function pause() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(0);
  });
}

async function inSlices(work, goOn = () => true) {
  for (let share = 0; goOn(share); await pause()) {
    for (const end = performance.now() + SLICE; performance.now() < end; ) {
      const { done, value } = work.next();
      if (done) return value;
      share = value ?? share;
    }
  }
  return null;
}
