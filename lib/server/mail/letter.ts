// What a mail says, and how that is set as plain text and as HTML. Every part is text, whoever wrote it.

export interface Letter {
  /** A small line above the heading. */
  about?: string
  heading?: string
  paragraphs: string[]
  quote?: { by: string; text: string }
  facts?: [label: string, value: string][]
  /** `path` is under the installation's public URL. A link to set a password is never stored, and has none. */
  button?: { label: string; path?: string }
  footer?: string
}

export function toText(
  { about, heading, paragraphs, quote, facts = [], button, footer }: Letter,
  link: string,
): string {
  const parts = [
    [heading, about].filter(Boolean).join('\n'),
    ...paragraphs,
    quote && `${quote.by} wrote:\n${quote.text.replace(/^/gm, '> ')}`,
    facts.map(([label, value]) => `${label}: ${value}`).join('\n'),
    button && `${button.label}: ${link}`,
    footer && `-- \n${footer}`,
  ]
  return `${parts.filter(Boolean).join('\n\n')}\n`
}

const FONT = "font-family:-apple-system,BlinkMacSystemFont,'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
const QUIET = 'color:#5f6572'

// Mail programs keep only inline styles for sure. Those that read this sheet follow the dark theme.
const DARK = `@media (prefers-color-scheme:dark){body,.page{background:#101114!important}
.card{background:#191b1f!important;color:#ecedf0!important}.card,.ruled{border-color:#2f323a!important}
.quiet{color:#a0a5b1!important}}`

export function toHtml(
  { about, heading, paragraphs, quote, facts = [], button, footer }: Letter,
  link: string,
): string {
  const content = [
    about && `<p class="quiet" style="margin:0 0 4px;font-size:13px;${QUIET}">${asHtml(about)}</p>`,
    heading && `<h1 style="margin:0 0 16px;font-size:20px;line-height:1.3">${asHtml(heading)}</h1>`,
    ...paragraphs.map((text) => `<p style="margin:0 0 16px">${asHtml(text)}</p>`),
    quote &&
      `<blockquote style="margin:0 0 16px;padding:2px 0 2px 14px;border-left:3px solid #3558e0">${asHtml(quote.text)}
<div class="quiet" style="font-size:13px;${QUIET}">${asHtml(quote.by)}</div></blockquote>`,
    facts.length > 0 &&
      `<table width="100%" style="margin:0 0 24px;border-collapse:collapse;table-layout:fixed;font-size:14px;color:inherit">${facts.map(toRow).join('\n')}</table>`,
    button &&
      `<p style="margin:0 0 16px"><a href="${asHtml(link)}" style="display:inline-block;padding:10px 18px;border-radius:6px;background:#3558e0;color:#ffffff;font-weight:600;text-decoration:none">${asHtml(button.label)}</a></p>`,
  ]
  return `<!doctype html>
<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark"><style>${DARK}</style></head>
<body style="margin:0;background:#f5f6f8">
<div class="page" style="padding:24px 12px;background:#f5f6f8;${FONT};font-size:15px;line-height:1.5;overflow-wrap:anywhere">
<div class="card" style="max-width:520px;margin:0 auto;padding:24px 24px 8px;border:1px solid #e2e4e9;border-radius:10px;background:#ffffff;color:#17191e">
${content.filter(Boolean).join('\n')}
</div>
${footer ? `<p class="quiet" style="max-width:520px;margin:16px auto 0;font-size:12px;text-align:center;${QUIET}">${asHtml(footer)}</p>` : ''}
</div></body></html>`
}

function toRow([label, value]: [string, string]): string {
  const cell = 'border-top:1px solid #e2e4e9;vertical-align:top;text-align:left'
  return `<tr><th scope="row" width="38%" class="quiet ruled" style="${cell};padding:8px 12px 8px 0;font-weight:400;${QUIET}">${asHtml(label)}</th>
<td class="ruled" style="${cell};padding:8px 0">${asHtml(value)}</td></tr>`
}

function asHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`).replace(/\r?\n/g, '<br>')
}

/** On one line, and no longer than `length`. */
export function toLine(text: string, length: number): string {
  const start = text.slice(0, 2 * length)
  const line = start.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  const isWhole = start === text && line.length <= length
  return (isWhole ? line : `${line.slice(0, length - 1)}…`).toWellFormed()
}

export function describeTime(time: Date, timeZone = 'UTC'): string {
  return `${time.toLocaleString('en-GB', { dateStyle: 'full', timeStyle: 'short', timeZone })} (${timeZone})`
}
