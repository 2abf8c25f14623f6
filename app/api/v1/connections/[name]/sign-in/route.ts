import { route } from '@/lib/server/api/route'
import { beginSignIn, getRedirectUri, signOut } from '@/lib/server/services/connections/sign-in'

export const GET = route<'name'>(({ actor, params }) => getRedirectUri(actor, params.name), 'workflows:read')

export const POST = route<'name'>(({ actor, params }) => beginSignIn(actor, params.name))

export const DELETE = route<'name'>(({ actor, params }) => signOut(actor, params.name))
