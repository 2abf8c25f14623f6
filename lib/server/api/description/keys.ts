import { jsonObject } from '../../../workflow/file'
import { keyFilters, newKey } from '../../services/users/api-keys'
import type { Area } from './call'
import { pageOf, text } from './replies/common'
import { apiKey } from './replies/people'

export const keys: Area = {
  name: 'Keys',
  description: 'API keys, and this description.',
  calls: {
    'GET /keys': {
      id: 'listApiKeys',
      summary: 'List API keys',
      description: 'Newest first.',
      access: 'admin:read',
      query: keyFilters,
      notes: { owner: '`me`, or for an admin `all` or a user’s id.' },
      reply: pageOf(apiKey),
    },
    'POST /keys': {
      id: 'createApiKey',
      summary: 'Make a key for the caller',
      access: 'full',
      body: newKey,
      example: { name: 'Shop', scope: 'start', workflows: ['purchase-request'], expiresInDays: 30 },
      notes: {
        workflows: 'With the scope `start`, the only ones that it can start and read.',
        expiresInDays: 'Null is never. By default it is 90, or until the calling key expires if that is sooner.',
      },
      reply: apiKey.extend({ key: text.describe('Given this once.') }),
      status: 201,
      errors: { 403: '`outlives_key`: it would last longer than the calling key.', 409: '`too_many_keys`.' },
    },
    'DELETE /keys/{id}': {
      id: 'revokeApiKey',
      summary: 'Revoke a key',
      description: 'One’s own, or as an admin anybody’s.',
      access: 'full',
    },
    'GET /openapi.json': {
      id: 'getDescription',
      summary: 'Read this description',
      description: 'In OpenAPI 3.1.',
      access: 'any',
      reply: jsonObject,
    },
  },
}
