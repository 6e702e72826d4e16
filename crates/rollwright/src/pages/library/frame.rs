//! The page around an entry's or a pattern's form, as `assets/js/editor.js` expects it.

use maud::{Markup, html};

use crate::pages::Visit;
use crate::pages::shell::{self, Tab};

pub(super) struct Frame<'a> {
    pub(super) title: &'a str,
    /// A line under the title.
    pub(super) note: Option<&'a str>,
    /// Where Cancel leads.
    pub(super) cancel: &'a str,
    /// Where the form is posted.
    pub(super) action: &'a str,
    pub(super) form: Markup,
    /// The `aside #preview` beside the form.
    pub(super) preview: Markup,
}

impl Frame<'_> {
    pub(super) fn page(self, visit: &Visit) -> Markup {
        let main = html! {
            div.editor.wide {
                header.editor-head {
                    div.grow {
                        h1 { (self.title) }
                        @if let Some(note) = self.note { p.muted { (note) } }
                    }
                    a.button.quiet href=(self.cancel) data-discards { "Cancel" }
                    // Enter in a field presses the form's first button, which has to be this one.
                    button.primary form="editor" name="do" value="save" { "Save" }
                }
                form #editor method="post" action=(self.action) autocomplete="off" data-inert data-own { (self.form) }
                (self.preview)
            }
        };
        shell::page(visit, Tab::Library, self.title, main)
    }
}
