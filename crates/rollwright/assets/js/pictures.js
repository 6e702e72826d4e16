// A file field with `data-shrinks` cuts a photo to a square, shrinks it to that many bytes, and sends
// its form. Drawing it anew also leaves behind where and when it was taken.

import { make, on } from "./dom.js";

/** Pixels each way: enough for the largest token on a TV. */
const SIDE = 384;
const QUALITIES = [0.88, 0.75, 0.6, 0.4, 0.2];
/** What shows through a cut-out drawing. */
const PAPER = "#eae1cd";

/**
 * @param {File} file
 * @param {number} most
 * @returns {Promise<Blob | undefined>} Nothing, if the browser cannot read it.
 */
async function shrink(file, most) {
  const image = await createImageBitmap(file).catch(() => undefined);
  const canvas = make("canvas", { width: SIDE, height: SIDE });
  const pen = canvas.getContext("2d");
  if (!image || !pen) return undefined;
  const side = Math.min(image.width, image.height);
  Object.assign(pen, { fillStyle: PAPER, imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, SIDE, SIDE);
  // In an upright picture the face is near the top.
  pen.drawImage(image, (image.width - side) / 2, (image.height - side) / 5, side, side, 0, 0, SIDE, SIDE);
  image.close();
  for (const quality of QUALITIES) {
    /** @type {Blob | null} */
    const small = await new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
    if (small && small.size <= most) return small;
  }
  return undefined;
}

on("change", async ({ target: input }) => {
  if (!(input instanceof HTMLInputElement) || !input.dataset.shrinks) return;
  const [file, form, most] = [input.files?.[0], input.form, Number(input.dataset.opensMost)];
  if (!file || !form) return;
  form.ariaBusy = "true";
  const small = file.size > most ? undefined : await shrink(file, Number(input.dataset.shrinks));
  form.ariaBusy = null;
  if (small) {
    const chosen = new DataTransfer();
    chosen.items.add(new File([small], "picture.jpg"));
    input.files = chosen.files;
    form.requestSubmit();
  } else {
    const why = file.size > most ? `The file is larger than the limit of ${most / 2 ** 20} MB.` : "This browser cannot read that file. Choose a JPEG, PNG or WebP image.";
    form.querySelector(".error")?.replaceChildren(why);
  }
  // The form has been read by now, and the same file can be chosen again.
  input.value = "";
});
