import { unescape as percentDecode } from 'node:querystring'
import contentDisposition from 'content-disposition'
import { limits } from '../../limits'
import { fileNameFrom, fileTypeFrom } from '../../nodes/form/file-names'
import type { Reply } from './exchange'

export interface ReceivedFile {
  name: string
  type: string
  bytes: Buffer<ArrayBuffer>
}

export function toReceivedFile(bytes: Buffer<ArrayBuffer>, { headers }: Reply, { pathname }: URL): ReceivedFile {
  // Without an ending, the last part of a path is no file's name, and may be a key.
  const inPath = /[^/]+\.\w{1,8}$/.exec(pathname)?.[0] ?? ''
  const name = fileNameFrom(nameIn(headers['content-disposition']) ?? percentDecode(inPath))
  return {
    name: name.slice(-limits.files.nameLength).toWellFormed() || 'download',
    type: fileTypeFrom(headers['content-type']),
    bytes,
  }
}

function nameIn(header = ''): string | undefined {
  try {
    return contentDisposition.parse(header).parameters.filename
  } catch {
    return undefined
  }
}
