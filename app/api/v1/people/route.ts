import { route } from '@/lib/server/api/route'
import { searchPeople } from '@/lib/server/services/users/find'

export const GET = route(({ actor, query }) => searchPeople(actor, query), 'any')
