import { cache } from 'react'
import { requireViewer } from '@/lib/server/auth/viewer'
import { ServiceError } from '@/lib/server/services/errors'
import { getForm } from '@/lib/server/services/workflows/forms'
import type { FormView } from '@/lib/server/services/workflows/views'
import { showNotFound } from '../../page-refusal'

/** Null where the workflow is a draft that the viewer may know of. `path` is where signing in leads back to. */
export const loadForm = cache(async (key: string, path: string = `/start/${key}`): Promise<FormView | null> => {
  const viewer = await requireViewer(path)
  return getForm(viewer, key).catch((error) =>
    error instanceof ServiceError && error.body.code === 'not_published' ? null : showNotFound(error),
  )
})
