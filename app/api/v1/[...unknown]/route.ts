import { route } from '@/lib/server/api/route'
import { notFound } from '@/lib/server/services/errors'

const refuse = route<never>(() => Promise.reject(notFound('address in the API')))

export { refuse as DELETE, refuse as GET, refuse as PATCH, refuse as POST, refuse as PUT }
