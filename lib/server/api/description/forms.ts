import { upload } from '../../services/files/upload'
import { pageByText } from '../../services/paging'
import type { Area } from './call'
import { file, pageOf } from './replies/common'
import { listedForm, startForm } from './replies/workflows'

const anyFile = { mediaType: 'application/octet-stream', description: 'The bytes of the file.', file: 'quote.pdf' }

export const forms: Area = {
  name: 'Forms and files',
  description: 'What can be started, and the files that forms take.',
  calls: {
    'GET /forms': {
      id: 'listForms',
      summary: 'List what the caller can start',
      access: 'forms:read',
      query: pageByText,
      reply: pageOf(listedForm),
    },
    'GET /forms/{key}': {
      id: 'getForm',
      summary: 'Read the form of the live version',
      description: 'A form with no fields takes any object.',
      access: 'forms:read',
      reply: startForm,
      errors: { 409: '`not_published`.' },
    },
    'POST /files': {
      id: 'uploadFile',
      summary: 'Upload a file',
      description: 'Give its `id` as the value of a file field. Its type is that of the `Content-Type` header.',
      access: 'requests:take-part',
      query: upload.pick({ name: true }),
      body: anyFile,
      reply: file,
      errors: { 429: 'The caller has too many unused uploads.' },
    },
    'GET /files/{file}': {
      id: 'downloadFile',
      summary: 'Download a file',
      description: 'For its uploader, and those who are shown it in a request.',
      access: 'requests:read',
      reply: anyFile,
    },
  },
}
