import { routeBySecretUrl } from '@/lib/server/api/route'
import { CLIENT_ADDRESS_HEADER } from '@/lib/server/auth/client-header'
import { getPublicForm, submitPublicForm } from '@/lib/server/services/triggers/public-form'

export const GET = routeBySecretUrl<'token'>(({ params }) => getPublicForm(params.token))

export const POST = routeBySecretUrl<'token'>(({ params, request, body }) =>
  submitPublicForm(params.token, request.headers.get(CLIENT_ADDRESS_HEADER) ?? '', body),
)
