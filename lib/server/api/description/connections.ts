import { z } from 'zod'
import { descriptionImporting } from '../../services/connections/descriptions'
import { connectionListing } from '../../services/connections/read'
import { operationListing } from '../../services/connections/read-operations'
import { connectionSaving } from '../../services/connections/save'
import type { Area, Bytes } from './call'
import { pageOf, text } from './replies/common'
import {
  connection,
  connectionSummary,
  connectionTest,
  descriptionImport,
  descriptionPreview,
  operationSummary,
} from './replies/connections'
import { operation } from './replies/workflows'

const openApiFile: Bytes = {
  mediaType: 'application/octet-stream',
  description: 'An OpenAPI 3 or Swagger 2 description, in JSON or YAML.',
  file: 'openapi.yaml',
}

export const connections: Area = {
  name: 'Connections',
  description: 'Addresses and credentials of outside services. Only its owner or an admin changes or tests one.',
  calls: {
    'GET /connections': {
      id: 'listConnections',
      summary: 'List connections',
      access: 'workflows:read',
      needs: ['editor'],
      query: connectionListing,
      reply: pageOf(connectionSummary),
    },
    'GET /connections/{name}': {
      id: 'getConnection',
      summary: 'Read a connection',
      description: 'No call gives a secret.',
      access: 'workflows:read',
      needs: ['editor'],
      reply: connection,
    },
    'PUT /connections/{name}': {
      id: 'saveConnection',
      summary: 'Create or change a connection',
      access: 'full',
      needs: ['author'],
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
      needs: ['author'],
      errors: { 409: '`connection_in_use`: a live version uses it.' },
    },
    'PUT /connections/{name}/workflows/{key}': {
      id: 'grantConnection',
      summary: 'Grant it to a workflow',
      access: 'workflows:write',
      needs: ['author'],
      reply: connection,
    },
    'DELETE /connections/{name}/workflows/{key}': {
      id: 'revokeConnection',
      summary: 'Take a grant back',
      access: 'workflows:write',
      needs: ['author'],
    },
    'POST /connections/{name}/test': {
      id: 'testConnection',
      summary: 'Test a connection with one call',
      access: 'workflows:write',
      needs: ['author'],
      reply: connectionTest,
    },
    'POST /descriptions/preview': {
      id: 'previewDescription',
      summary: 'See what an OpenAPI description holds',
      access: 'workflows:write',
      needs: ['author'],
      body: openApiFile,
      reply: descriptionPreview,
    },
    'POST /connections/{name}/operations': {
      id: 'importDescription',
      summary: 'Replace its operations with those of an OpenAPI description',
      access: 'workflows:write',
      needs: ['author'],
      query: descriptionImporting,
      notes: { preview: 'With `true`, says what would change, and changes nothing.' },
      body: openApiFile,
      reply: descriptionImport,
      errors: { 409: '`not_http`.' },
    },
    'GET /connections/{name}/operations': {
      id: 'listOperations',
      summary: 'List its operations',
      access: 'workflows:read',
      needs: ['editor'],
      query: operationListing,
      notes: { q: 'Words that are all in the id, summary, group, method or path.' },
      reply: pageOf(operationSummary),
    },
    'GET /connections/{name}/operations/{operation}': {
      id: 'getOperation',
      summary: 'Read an operation',
      access: 'workflows:read',
      needs: ['editor'],
      reply: operation,
    },
    'GET /connections/{name}/sign-in': {
      id: 'getRedirectUri',
      summary: 'Read the redirect URI to register with an OAuth provider',
      access: 'workflows:read',
      needs: ['author'],
      reply: z.object({ redirectUri: text }),
    },
    'POST /connections/{name}/sign-in': {
      id: 'beginSignIn',
      summary: 'Begin an OAuth sign-in',
      description: 'The same person opens `url` in their browser.',
      access: 'full',
      needs: ['author'],
      reply: z.object({ url: text }),
      errors: { 409: '`no_sign_in`: it does not use the authorization code.' },
    },
    'DELETE /connections/{name}/sign-in': {
      id: 'signOut',
      summary: 'End an OAuth sign-in',
      access: 'full',
      needs: ['author'],
    },
  },
}
