// The browser's side of the table. It holds no rule: it posts forms, follows the page as the server
// draws it, and keeps the selection. Pages steer it with these attributes.
//
// On a form or its button
//   data-dice        Sends the dice tray's fields too. On a link, adds them to its query.
//   data-repeat      Quick taps on it all count. Otherwise a double tap counts once.
//   data-discards    Drops the page's draft once it succeeds. On a link, when it is followed.
//   data-confirm     Asks this question first.
// On a form
//   data-auto        Is sent on every change, and a GET form also as it is typed in.
//   data-keep        Keeps what was typed after it succeeds.
//   data-again       Has its first field focused after it succeeds, for the next entry.
//   data-draft       What is typed outlives the page, until the form is reset. One to a page.
//   data-inert       Is never sent by itself.
//   data-with        Sends the fields of the form with this id too, but for its hidden ones.
//   data-picks       Has the targets that are picked in it put into the address, as `picks`.
//   data-selection   Sends the selection under this name, and clears it after it succeeds.
//   data-deselect    Clears the selection after it succeeds, as any form with boxes of it does.
// On a field
//   data-pinned      Is hidden, and sent as it was when the draft of its form was begun.
//   data-note        Is saved under this key as it is typed in, and was drawn at data-revision.
//   data-digits      Takes a digit that is typed with no field in focus.
//   data-suggest     Offers the names that this address finds for its text.
//   data-most        Takes a file of up to this many bytes, also one dropped anywhere on the page.
//   data-shrinks     Takes a picture of up to data-opens-most bytes, and sends it shrunk to this many.
//   data-select      Is a box of the selection, for a combatant on this side.
//   data-several     Is a box for all of these combatants.
// On anything
//   data-key         Is clicked or focused by this key.
//   data-asks        Is a question for a number. Enter in one sends all that are filled in.
//   data-opens       Opens the dialog with this id; data-closes closes the one around it.
//   data-fetches     Fetches the official wording that this describes.
//   data-copy        Copies this text.
//   data-side        Selects a side; data-only selects just these; data-marks shows whether one is.
//   data-not         Clears a selection of just this combatant, or of its mob.
//   data-moves       Is the row of these combatants, called data-name, which its data-grip moves.
//   data-replace     A link that leaves no step in the history.
//   data-reveal      Is scrolled into view when it first has this.
//   data-own         Its children are the script's, and an update leaves them.
//   data-id          Is matched by this across updates, as by an id.

import "./command.js";
import "./dock.js";
import "./files.js";
import "./forms.js";
import "./keys.js";
import "./names.js";
import "./picks.js";
import "./pictures.js";
import "./reorder.js";
import "./selection.js";
import "./suggest.js";
import "./wording.js";
import { all, closest, on } from "./dom.js";
import { restoreDrafts } from "./drafts.js";
import { restoreEditor } from "./editor.js";
import { follow } from "./live.js";
import { restoreNotes } from "./notes.js";
import { toast } from "./toast.js";
import { restoreTyped } from "./typed.js";

on("click", (event) => {
  for (const menu of all("details.menu[open]")) {
    if (!event.composedPath().includes(menu)) menu.removeAttribute("open");
  }
  const dialog = document.getElementById(closest(event, "[data-opens]")?.dataset.opens ?? "");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
  closest(event, "[data-closes]")?.closest("dialog")?.close();

  const text = closest(event, "[data-copy]")?.dataset.copy;
  // Only a secure page has a clipboard.
  if (text) Promise.resolve().then(() => navigator.clipboard.writeText(text)).then(() => toast(["Copied."]), () => toast([text], { stays: true }));
});

follow();
restoreTyped();
restoreDrafts();
restoreEditor();
restoreNotes();
