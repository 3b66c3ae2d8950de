// The slider and the revealing of steps. Every page works without this file.
"use strict";
const byId = (id) => document.getElementById(id);

// One call runs at a time, and of those that come meanwhile only the latest follows it.
function latestOnly(work) {
  let busy = false, waiting = null;
  return async (value) => {
    waiting = { value };
    if (busy) return;
    busy = true;
    while (waiting) {
      const next = waiting.value;
      waiting = null;
      await work(next).catch(console.error);
    }
    busy = false;
  };
}

// Fills the browser's cache, nearest first, so that later drags do not wait for their pictures.
async function drawAhead(slider) {
  const addresses = [...document.querySelectorAll("#pictures img")].map(({ src }) => new URL(src));
  const values = Array.from({ length: 201 }, (_, k) => (k - 100) / 100);
  while (values.length) {
    values.sort((a, b) => Math.abs(b - slider.value) - Math.abs(a - slider.value));
    const r = values.pop();
    for (const address of addresses) {
      address.searchParams.set("r", r);
      await Object.assign(new Image(), { src: address }).decode().catch(() => {});
    }
  }
}

function setUpSlider(slider) {
  const box = byId("field-r");
  // Pictures take longer than words, so the old ones stay until the new are ready.
  const draw = latestOnly(async (pictures) => {
    const drawn = pictures.map((picture) => document.importNode(picture));
    await Promise.all(drawn.map((picture) => picture.decode()));
    byId("pictures").replaceChildren(...drawn);
  });
  const address = () => `?${new URLSearchParams(new FormData(slider.form))}`;
  const show = latestOnly(async (query) => {
    const reply = await fetch(query);
    if (!reply.ok) return location.assign(query);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    draw([...page.querySelectorAll("#pictures img")]);
    byId("derivation").replaceWith(page.getElementById("derivation"));
    slider.form.querySelector(".error")?.remove();
    box.removeAttribute("aria-invalid");
  });
  slider.addEventListener("input", () => drawAhead(slider), { once: true });
  const [top, bottom = 1] = box.value.split("/");
  slider.value = top / bottom || 0;
  slider.hidden = false;
  slider.addEventListener("input", () => {
    box.value = slider.value;
    show(address());
  });
  slider.addEventListener("change", () => history.replaceState(null, "", address()));
}

function setUpSteps(next) {
  const toggle = byId("one-by-one");
  const parts = [...document.querySelectorAll(".working > *, #result > footer")];
  const isHeading = (part) => /^H\d$/.test(part.tagName);
  function reveal() {
    const rest = parts.filter((part) => part.hidden);
    const shown = rest.slice(0, rest.findIndex((part) => !isHeading(part)) + 1);
    for (const part of shown) part.hidden = false;
    next.parentElement.hidden = shown.length === rest.length;
    return shown.at(-1);
  }
  toggle.parentElement.hidden = false;
  document.querySelector(".working").setAttribute("aria-live", "polite");
  toggle.addEventListener("click", () => {
    const stepping = toggle.getAttribute("aria-pressed") === "false";
    toggle.setAttribute("aria-pressed", stepping);
    for (const part of parts) part.hidden = stepping;
    reveal();
  });
  next.addEventListener("click", () => reveal().scrollIntoView({ block: "nearest" }));
}

// Said before the form is sent, so that what was typed is not lost.
function setUpUpload(input) {
  input.addEventListener("change", () => {
    const isLarge = input.files[0]?.size > input.dataset.most * 1e6;
    input.setCustomValidity(isLarge ? `Choose a file of up to ${input.dataset.most} MB.` : "");
    input.reportValidity();
  });
}

for (const [id, setUp] of [["slider", setUpSlider], ["next-step", setUpSteps], ["field-file", setUpUpload]]) {
  if (byId(id)) setUp(byId(id));
}
