// The lightbox. The address ends in the number of the picture that is open, so it can be shared.
const figures = [...document.querySelectorAll("main figure")];
const box = document.querySelector("dialog");
const [stage, counter, caption, download] =
  ["stage", "counter", "caption", "download"].map((id) => document.getElementById(id));
const swipeLength = 50;
const mostEnlargement = 3;
let current = 0;

function largeView(figure) {
  const address = figure.firstElementChild.href;
  const still = figure.querySelector("img");
  const view = document.createElement(figure.className === "video" ? "video" : "img");
  const [width, height] = ["width", "height"].map((side) => Number(still.getAttribute(side)));
  const scale = Math.min(stage.clientWidth / width, stage.clientHeight / height, mostEnlargement);
  view.style.cssText = `width:${width * scale}px;height:${height * scale}px;object-fit:contain`;
  view.style.backgroundColor = figure.style.getPropertyValue("--backdrop");
  if (figure.className === "video") {
    Object.assign(view, { poster: still.src, controls: true, playsInline: true, autoplay: true });
    view.addEventListener("error", () => Object.assign(download, { href: address, hidden: !view.isConnected }));
  } else {
    Object.assign(view, { alt: still.alt, draggable: false });
    if (figure.className === "picture") Object.assign(view, { sizes: `${width * scale}px`, srcset: still.srcset });
  }
  view.src = address;
  return view;
}

function show(index) {
  current = (index + figures.length) % figures.length;
  const figure = figures[current];
  if (!box.open) box.showModal();
  download.hidden = true;
  stage.replaceChildren(largeView(figure));
  counter.textContent = `${current + 1} / ${figures.length}`;
  counter.href = `#${figure.id}`;
  const title = Object.assign(document.createElement("div"), { dir: "auto", textContent: figure.querySelector("img").alt });
  caption.replaceChildren(title, figure.querySelector("small")?.cloneNode(true) ?? "");
  // Making the next view starts its loading.
  const next = figures[(current + 1) % figures.length];
  if (next.className === "picture") largeView(next);
}

function step(index) {
  show(index);
  history.replaceState(history.state, "", counter.href);
}

function followAddress() {
  const index = figures.findIndex((figure) => `#${figure.id}` === location.hash);
  if (index >= 0) show(index);
  else if (box.open) box.close();
}

figures.forEach((figure, index) => figure.firstElementChild.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // With an entry of its own, the lightbox closes at a phone's Back.
  history.pushState("lightbox", "", `#${figure.id}`);
  show(index);
}));

box.addEventListener("close", () => {
  stage.replaceChildren();
  const returnToRows = () => figures[current].firstElementChild.focus();
  if (history.state === "lightbox") {
    addEventListener("popstate", () => setTimeout(returnToRows), { once: true });
    history.back();
  } else {
    history.replaceState(null, "", location.pathname + location.search);
    returnToRows();
  }
});

document.addEventListener("keydown", (event) => {
  const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[event.key];
  if (!box.open || target === undefined || event.altKey || event.target.localName === "video") return;
  event.preventDefault();
  step(target);
});

let touchStart = null;
stage.addEventListener("pointerdown", (event) => { touchStart = event.isPrimary ? event : null; });
stage.addEventListener("pointerup", (event) => {
  const start = touchStart;
  touchStart = null;
  if (!start || visualViewport.scale > 1) return;
  const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
  if (Math.abs(across) > Math.max(swipeLength, Math.abs(down))) step(current - Math.sign(across));
});

document.getElementById("previous").addEventListener("click", () => step(current - 1));
document.getElementById("next").addEventListener("click", () => step(current + 1));
document.getElementById("shut").addEventListener("click", () => box.close());
counter.addEventListener("click", (event) => event.preventDefault());
addEventListener("resize", () => { if (box.open && !stage.querySelector("video")) show(current); });
addEventListener("hashchange", followAddress);
followAddress();
