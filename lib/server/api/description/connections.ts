import { z } from 'zod'
import { connectionListing } from '../../services/connections/read'
import { connectionSaving } from '../../services/connections/save'
import type { Area } from './call'
import { pageOf, text } from './replies/common'
import { connection, connectionSummary, connectionTest } from './replies/connections'

export const connections: Area = {
  name: 'Connections',
  description: 'Addresses and credentials of outside services. Only its owner or an admin changes or tests one.',
  calls: {
    'GET /connections': {
      id: 'listConnections',
      summary: 'List connections',
      access: 'workflows:read',
      role: 'author',
      query: connectionListing,
      reply: pageOf(connectionSummary),
    },
    'GET /connections/{name}': {
      id: 'getConnection',
      summary: 'Read a connection',
      description: 'No call gives a secret.',
      access: 'workflows:read',
      role: 'author',
      reply: connection,
    },
    'PUT /connections/{name}': {
      id: 'saveConnection',
      summary: 'Create or change a connection',
      access: 'full',
      role: 'author',
      body: connectionSaving,
      example: { title: 'Shop', settings: { kind: 'http', baseUrl: 'https://shop.example.com' } },
      notes: {
        secrets: 'One that is left out is kept, and an empty one is removed.',
        workflows: 'Replaces its grants.',
        revision: 'Refuses the save unless the connection is still at this one. 0 is for one that must be new.',
      },
      reply: connection,
      errors: { 412: '`stale_connection`.' },
    },
    'DELETE /connections/{name}': {
      id: 'deleteConnection',
      summary: 'Delete a connection',
      access: 'full',
      role: 'author',
      errors: { 409: '`connection_in_use`: a live version uses it.' },
    },
    'PUT /connections/{name}/workflows/{key}': {
      id: 'grantConnection',
      summary: 'Grant it to a workflow',
      access: 'workflows:write',
      role: 'author',
      reply: connection,
    },
    'DELETE /connections/{name}/workflows/{key}': {
      id: 'revokeConnection',
      summary: 'Take a grant back',
      access: 'workflows:write',
      role: 'author',
    },
    'POST /connections/{name}/test': {
      id: 'testConnection',
      summary: 'Test a connection with one call',
      access: 'workflows:write',
      role: 'author',
      reply: connectionTest,
    },
    'GET /connections/{name}/sign-in': {
      id: 'getRedirectUri',
      summary: 'Read the redirect URI to register with an OAuth provider',
      access: 'workflows:read',
      role: 'author',
      reply: z.object({ redirectUri: text }),
    },
    'POST /connections/{name}/sign-in': {
      id: 'beginSignIn',
      summary: 'Begin an OAuth sign-in',
      description: 'The same person opens `url` in their browser.',
      access: 'full',
      role: 'author',
      reply: z.object({ url: text }),
      errors: { 409: '`no_sign_in`: it does not use the authorization code.' },
    },
    'DELETE /connections/{name}/sign-in': {
      id: 'signOut',
      summary: 'End an OAuth sign-in',
      access: 'full',
      role: 'author',
    },
  },
}
