import { readingOptions } from '../../services/bulk-starts/check'
import { continuing } from '../../services/bulk-starts/continue'
import { confirming } from '../../services/bulk-starts/create'
import { bulkFilters, rowFilters } from '../../services/bulk-starts/read'
import { type Area, spreadsheet } from './call'
import { pageOf } from './replies/common'
import { bulkPreview, bulkRow, bulkStart } from './replies/spreadsheets'

const reading = {
  sheet: 'Of a workbook. By default, the one with the most known headings.',
  decimalMark: 'Settles numbers such as `1,000`.',
  dateOrder: 'Which comes first in dates such as `01/02/2026`.',
  timeZone: 'Of times without an offset, such as `Europe/Paris`.',
}

export const bulkStarts: Area = {
  name: 'Bulk starts',
  description: 'Start a request for each row of a spreadsheet: preview, confirm, then continue until no row waits.',
  calls: {
    'GET /forms/{key}/template': {
      id: 'getTemplate',
      summary: 'Download a template',
      access: 'forms:read',
      reply: { mediaType: 'text/csv', description: 'A heading for each field that a cell can fill.', file: 'rows.csv' },
      errors: { 409: '`no_template`: there is no such field.' },
    },
    'POST /workflows/{key}/bulk-starts/preview': {
      id: 'previewBulkStart',
      summary: 'Check a file against the form',
      description: 'Nothing is kept or started.',
      access: 'requests:start',
      query: readingOptions,
      body: spreadsheet,
      notes: reading,
      reply: bulkPreview,
      errors: { 422: '`unreadable_file`: the file as a whole cannot be used.' },
    },
    'POST /workflows/{key}/bulk-starts': {
      id: 'createBulkStart',
      summary: 'Confirm a file',
      description: 'Keeps its rows, to be started. Sent again with the same `confirm`, it gives the same bulk start.',
      access: 'requests:start',
      query: confirming,
      body: spreadsheet,
      notes: {
        ...reading,
        confirm: 'From the preview of the same file, with the same parameters.',
        name: 'Of the file, to know it in lists.',
        repeats: 'What to do with rows that the caller has sent before. Needed if there are any.',
      },
      reply: bulkStart,
      errors: {
        409: '`stale_preview`, `repeated_rows`, `nothing_new`, `too_many_bulk_starts`, `workflow_paused` or `workflow_archived`.',
        422: '`invalid_rows` or `unreadable_file`.',
      },
    },
    'POST /bulk-starts/{id}/continue': {
      id: 'continueBulkStart',
      summary: 'Start the next rows',
      description: 'Call it while `state` is `starting`. However often it is sent, no row starts twice.',
      access: 'requests:start',
      body: continuing,
      notes: { retryHeld: 'Lets the held rows wait again. Send it once, not with every batch.' },
      reply: bulkStart,
    },
    'POST /bulk-starts/{id}/drop': {
      id: 'dropBulkRows',
      summary: 'Drop the rows that have not started',
      access: 'requests:start',
      reply: bulkStart,
    },
    'GET /bulk-starts': {
      id: 'listBulkStarts',
      summary: 'List the caller’s bulk starts',
      description: 'Newest first.',
      access: 'forms:read',
      query: bulkFilters,
      reply: pageOf(bulkStart),
    },
    'GET /bulk-starts/{id}': {
      id: 'getBulkStart',
      summary: 'Read how far it has come',
      access: 'forms:read',
      reply: bulkStart,
    },
    'GET /bulk-starts/{id}/rows': {
      id: 'listBulkRows',
      summary: 'List its rows',
      description: 'Each with its request, or why it has none.',
      access: 'forms:read',
      query: rowFilters,
      reply: pageOf(bulkRow),
    },
  },
}
