// Wraps the theme's search worker, whose file name is this script's query string. It makes accents
// optional and finds plurals, and it puts off loading the real worker until the first search.

const [SETUP, READY] = [0, 1];
const send = self.postMessage.bind(self);
let setup;
let engine;
let isReady = false;
let latestQuery;

const withoutAccents = (word) => word.normalize("NFD").replace(/\p{M}/gu, "");

/** The theme matches the starts of words, so the part shared with the stem finds every form. */
function root(word) {
  const { lunr } = self;
  const { stemmer = (token) => token } = lunr[setup.config.lang[0]] ?? lunr;
  const stem = withoutAccents(String(stemmer(new lunr.Token(word))));
  const plain = withoutAccents(word);
  let length = plain.length;
  while (length > 4 && !stem.startsWith(plain.slice(0, length))) length--;
  // "policy" and "policies" part ways at the stem's last vowel.
  return plain.slice(0, length).replace(/(?<=.{4})[iy]$/, "");
}

function search() {
  const words = latestQuery.data.normalize().toLowerCase();
  engine({ data: { ...latestQuery, data: words.replace(/\p{L}+/gu, root) } });
}

function startEngine() {
  self.addEventListener = (_, listener) => {
    engine = listener;
  };
  importScripts(`./${location.search.slice(1).replace(/[^\w.]/g, "")}`);

  const { Builder, Pipeline } = self.lunr;
  const fold = (token) => token.update(withoutAccents);
  Pipeline.registerFunction(fold, "fold");
  const { ref } = Builder.prototype;
  // The theme calls this once, after it sets the pipeline and before it indexes any text.
  Builder.prototype.ref = function (field) {
    this.pipeline.add(fold);
    ref.call(this, field);
  };

  self.postMessage = (message) => {
    if (message.type !== READY) return send(message);
    isReady = true;
    search();
  };
  engine({ data: { type: SETUP, data: setup } });
}

self.addEventListener("message", ({ data: message }) => {
  if (message.type === SETUP) {
    setup = message.data;
    send({ type: READY });
    return;
  }
  latestQuery = message;
  if (isReady) search();
  else if (message.data && !engine) startEngine();
});
