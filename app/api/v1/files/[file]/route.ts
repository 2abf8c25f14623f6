import { route } from '@/lib/server/api/route'
import { downloadFile } from '@/lib/server/services/files/download'

/** Whatever its uploader said that it is, no browser shows or runs it. */
export const GET = route<'file'>(async ({ actor, params }) => {
  const { name, bytes } = await downloadFile(actor, params.file)
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  return new Response(bytes, {
    headers: {
      'content-type': 'application/octet-stream',
      'content-length': String(bytes.length),
      'content-disposition': `attachment; filename="${name.replace(/[^\w .-]/g, '_')}"; filename*=UTF-8''${encoded}`,
      'cache-control': 'no-store',
    },
  })
}, 'requests:read')
