//! `#[derive(Shaped)]`, for the content types of `rollwright-rules` alone.

use proc_macro::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Data, DeriveInput, Error, Expr, Ident, Lit, Meta, Token};

/// Lists a struct's fields or an enum's variants under their keys in a file, with the first
/// paragraph of each one's doc. `#[names(Spell)]` says what kinds of entry the ids in one stand for.
/// A field with `#[unshaped]` is left out, since nobody edits it.
#[proc_macro_derive(Shaped, attributes(unshaped, names))]
pub fn shaped(input: TokenStream) -> TokenStream {
    let expanded = syn::parse(input).and_then(expand);
    expanded.unwrap_or_else(|error| error.into_compile_error().into())
}

fn expand(input: DeriveInput) -> syn::Result<TokenStream> {
    let mut parts = Vec::new();
    match &input.data {
        Data::Struct(table) => {
            let named = table.fields.iter().filter_map(|it| Some((it.ident.as_ref()?, it)));
            parts.extend(named.map(|(name, field)| (name, &field.attrs, &field.ty)));
        }
        Data::Enum(choice) => {
            for variant in &choice.variants {
                let [field] = variant.fields.iter().collect::<Vec<_>>()[..] else {
                    return Err(Error::new_spanned(variant, "a variant holds one value"));
                };
                parts.push((&variant.ident, &variant.attrs, &field.ty));
            }
        }
        Data::Union(_) => return Err(Error::new_spanned(&input, "a union has no shape")),
    }
    parts.retain(|(_, attributes, _)| !attributes.iter().any(|it| it.path().is_ident("unshaped")));
    let is_struct = matches!(input.data, Data::Struct(_));
    let mut keys = Vec::new();
    for (name, attributes, of) in &parts {
        let (key, doc) = (key(name, attributes)?, doc(attributes));
        let kinds = listed::<Ident>(attributes, "names")?;
        let default = if is_struct { quote!(default_of::<#of>) } else { quote!(String::new) };
        keys.push(quote! {
            Key { name: #key, doc: #doc, names: &[#(Kind::#kinds),*], shape: <#of>::shape, default: #default }
        });
    }
    let (name, count) = (&input.ident, parts.len());
    let (names, at) = (parts.iter().map(|part| part.0), 0..count);
    let (shape, visits) = match is_struct {
        true => (quote!(Table), quote!(#(self.#names.each_id(&KEYS[#at], visit);)*)),
        false => (
            quote!(OneOf),
            quote!(match self { #(Self::#names(it) => it.each_id(&KEYS[#at], visit),)* }),
        ),
    };
    let expanded = quote! {
        const _: () = {
            use crate::content::Kind;
            use crate::shape::*;
            static KEYS: [Key; #count] = [#(#keys),*];
            impl Shaped for #name {
                fn shape() -> Shape { Shape::#shape(&KEYS) }
                fn each_id(&mut self, _: &Key, visit: &mut Visit<'_>) { #visits }
            }
        };
    };
    Ok(expanded.into())
}

/// What stands in the brackets of every attribute with this name.
fn listed<T: syn::parse::Parse>(attributes: &[Attribute], name: &str) -> syn::Result<Vec<T>> {
    let mut all = Vec::new();
    for attribute in attributes.iter().filter(|it| it.path().is_ident(name)) {
        all.extend(attribute.parse_args_with(Punctuated::<T, Token![,]>::parse_terminated)?);
    }
    Ok(all)
}

/// The text of `name = "text"`.
fn text(meta: &Meta, name: &str) -> Option<String> {
    let pair = meta.require_name_value().ok().filter(|it| it.path.is_ident(name))?;
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { return None };
    Some(text.value())
}

/// Serde's `rename`, or else the name in kebab-case.
fn key(name: &Ident, attributes: &[Attribute]) -> syn::Result<String> {
    let renamed = listed::<Meta>(attributes, "serde")?.iter().find_map(|it| text(it, "rename"));
    let spaced = name.to_string().chars().fold(String::new(), |mut key, letter| {
        key.extend((letter.is_uppercase() && !key.is_empty()).then_some('-'));
        key.push(if letter == '_' { '-' } else { letter.to_ascii_lowercase() });
        key
    });
    Ok(renamed.unwrap_or(spaced))
}

/// The first paragraph, without any sentence that links to Rust's items.
fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|it| text(&it.meta, "doc"));
    let paragraph: String = lines.take_while(|line| !line.trim().is_empty()).collect();
    let plain: String = paragraph.split_inclusive(". ").filter(|it| !it.contains("[`")).collect();
    plain.trim().to_owned()
}
