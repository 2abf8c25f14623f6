/** Creates or changes a connection. The drafts in `files` are saved, since only a workflow that exists can be granted it. */
export async function saveConnection(api, name, settings, secrets = {}, files = undefined) {
  for (const file of files ?? []) await api.save(file)
  const workflows = files?.map(({ key }) => key)
  const { status, text, body } = await api.send('PUT', `/connections/${name}`, {
    title: name,
    settings,
    secrets,
    workflows,
  })
  if (status !== 200) throw new Error(`The connection was refused with ${status}: ${text}`)
  return body
}
