# The bodies of the profiles API. Requests are checked against these, and OpenAPI and the MCP tools are made from them.
# A name stands for the schema of that name, and `with` adds the properties of others.
SessionConfig:
  type: object
  additionalProperties: false
  properties:
    headless: { type: boolean }
    viewport:
      type: object
      additionalProperties: false
      required: [width, height]
      properties:
        width: { type: integer, minimum: 320, maximum: 8192 }
        height: { type: integer, minimum: 240, maximum: 8192 }
    userAgent: { type: string, maxLength: 512 }
    locale: { type: string, maxLength: 64 }
    idleTimeoutMs: { type: integer, minimum: 1000, maximum: 86400000 }
    maxLifetimeMs: { type: integer, minimum: 1000, maximum: 604800000 }
    actionTimeoutMs: { type: integer, minimum: 1, maximum: 120000 }
    navigationTimeoutMs: { type: integer, minimum: 1, maximum: 300000 }
    access:
      type: object
      additionalProperties: false
      properties: { allowList: Hosts, blockList: Hosts }
    maxConcurrentSessions: { type: integer, minimum: 1, maximum: 10000, description: The ceiling. Only a profile's counts. }
    options: { type: object, description: 'More browser options, such as kind, device and time_zone.' }
Hosts:
  type: array
  maxItems: 100
  items: { type: string, minLength: 1, maxLength: 255 }
  description: a.test covers its subdomains too, *.a.test only those, and * everything.
Name: { type: string, minLength: 1, maxLength: 200 }
Text: { type: string }
Time: { type: string, format: date-time }
Owned:
  properties: { id: Text, tenantId: Text, projectId: Text, createdBy: Text }

ProfileChange:
  type: object
  additionalProperties: false
  properties:
    name: { type: string, minLength: 2, maxLength: 120 }
    key: { type: string, minLength: 1, maxLength: 120, description: Lower-case words with dashes. A clash gets a number. }
    description: { type: string, maxLength: 1000 }
    status: { type: string, enum: [active, disabled] }
    artifactBucketKey: Name
    defaultSessionConfig: SessionConfig
    defaultModelKey: Name
    defaultRunOptions:
      type: object
      additionalProperties: false
      properties:
        maxSteps: { type: integer, minimum: 1, maximum: 500 }
        temperature: { type: number, minimum: 0, maximum: 2 }
        runtimeProfile: Name
    node: { type: string, minLength: 1, maxLength: 64, description: The Grid node that it is pinned to. }
    metadata: { type: object }
NewProfile: { type: object, additionalProperties: false, required: [name], with: [ProfileChange] }
Profile:
  type: object
  required: [id, name, key, status]
  with: [Owned, ProfileChange]
  properties: { updatedBy: Text, createdAt: Time, updatedAt: Time }
ProfileQuery:
  properties:
    status: { type: string, enum: [active, disabled] }
    search: { type: string, description: 'A part of the name, key or description.' }

NewSession:
  type: object
  additionalProperties: false
  required: [browserId]
  properties:
    browserId: Name
    name: Name
    agentKey: Name
    agentId: Name
    artifactBucketKey: Name
    config: SessionConfig
    metadata: { type: object }
Session:
  type: object
  required: [id, sessionKey, browserId, status, config, artifactBucketKey, eventCount, startedAt, lastActivityAt]
  with: [Owned, NewSession]
  properties:
    sessionKey: Text
    status: { type: string, enum: [starting, ready, closed, error] }
    node: Text
    eventCount: { type: integer }
    currentUrl: Text
    lastScreenshot:
      type: object
      properties: { bucketKey: Text, fileId: Text, objectKey: Text, capturedAt: Time }
    startedAt: Time
    lastActivityAt: Time
    endedAt: Time
    errorMessage: Text
SessionQuery:
  properties:
    status: { type: string, enum: [starting, ready, closed, error, pending, idle, running, expired, errored] }
    browserId: Text
    agentId: Text
    search: { type: string, description: 'A part of the name, key, agent key or address.' }
    limit: { type: integer, minimum: 1, maximum: 1000, default: 100 }
EventQuery:
  properties:
    limit: { type: integer, minimum: 1, maximum: 1000, default: 100 }
    skip: { type: integer, minimum: 0, default: 0 }
LiveQuery:
  properties:
    fullPage: { type: boolean, default: false }
    type: ImageType
    quality: Quality
McpQuery:
  properties: { sessionId: Name }

Ref: { type: string, maxLength: 64, description: 'From a snapshot, such as e4.' }
Selector: { type: string, maxLength: 2000, description: 'CSS. With a ref too, it is used if the ref fails.' }
Timeout: { type: integer, minimum: 1, maximum: 120000, description: Milliseconds. }
ImageType: { type: string, enum: [png, jpeg], default: png }
Quality: { type: integer, minimum: 1, maximum: 100, default: 80, description: For jpeg. }
Target:
  properties: { ref: Ref, selector: Selector }

# Each of these is an operation, and all but pdf are actions.
goto:
  required: [url]
  properties:
    url: { type: string, minLength: 1, description: With its scheme. }
    waitUntil: { type: string, enum: [load, domcontentloaded, networkidle], default: load }
    timeout: Timeout
click:
  with: [Target]
  properties: { button: { type: string, enum: [left, right, middle] }, timeout: Timeout }
hover:
  with: [Target]
  properties: { timeout: Timeout }
type:
  required: [text]
  with: [Target]
  properties:
    text: { type: string, maxLength: 10000 }
    delay: { type: integer, minimum: 0, maximum: 5000, description: Milliseconds between keys. }
    clear: { type: boolean, description: Empty the field first. }
    timeout: Timeout
press:
  required: [key]
  with: [Target]
  properties: { key: { type: string, minLength: 1, maxLength: 100, description: Such as Enter. }, timeout: Timeout }
wait:
  properties:
    ms: { type: integer, minimum: 1, maximum: 60000 }
    selector: { type: string, maxLength: 2000, description: CSS. }
    state: { type: string, enum: [attached, detached, visible, hidden], default: visible }
    timeout: Timeout
scroll:
  with: [Target]
  properties:
    x: { type: number, minimum: -100000, maximum: 100000 }
    y: { type: number, minimum: -100000, maximum: 100000 }
snapshot: { properties: {} }
close: { properties: {} }
extract:
  with: [Target]
  properties:
    mode: { type: string, enum: [text, html, attribute, attr], default: text }
    attribute: { type: string, maxLength: 200, description: 'Its name, for that mode.' }
    multiple: { type: boolean, description: Every match. }
    instruction: { type: string, maxLength: 10000, description: What the profile's model is to make of the values. }
    schema: { type: object, description: A JSON Schema for the model's answer. }
screenshot:
  with: [Target]
  properties: { fullPage: { type: boolean, default: false }, imageType: ImageType, quality: Quality }
pdf:
  properties:
    format: { type: string, enum: [A4, Letter, Legal, A3, A5], default: A4 }
    landscape: { type: boolean, default: false }
    printBackground: { type: boolean, default: true }
NewScreenshot:
  type: object
  additionalProperties: false
  with: [Target]
  properties: { fullPage: { type: boolean, default: false }, type: ImageType, quality: Quality }

Artifact:
  type: object
  required: [bucketKey, fileId, objectKey, contentType, url]
  properties: { bucketKey: Text, fileId: Text, objectKey: Text, contentType: Text, url: Text }
Event:
  type: object
  required: [id, sessionId, sequence, type, status]
  properties:
    id: Text
    sessionId: Text
    sequence: { type: integer }
    type: Text
    status: { type: string, enum: [success, error] }
    url: Text
    selector: Text
    ref: Text
    durationMs: { type: integer }
    artifact: Artifact
    data: { type: object }
    errorMessage: Text
    createdAt: Time
Result:
  type: object
  required: [ok]
  properties:
    ok: { type: boolean }
    url: Text
    pageTitle: Text
    ariaSnapshot: Text
    values: { type: array, items: { type: [string, 'null'] } }
    data: { description: The model's answer. }
    artifact: Artifact
    eventId: Text
    closed: { type: boolean }
    notes: { type: array, items: Text, description: 'What else happened, such as a dialog or a blocked request.' }
    errorMessage: Text

OneProfile: { type: object, required: [browser], properties: { browser: Profile } }
Profiles: { type: object, required: [browsers], properties: { browsers: { type: array, items: Profile } } }
OneSession: { type: object, required: [session], properties: { session: Session } }
Sessions: { type: object, required: [sessions], properties: { sessions: { type: array, items: Session } } }
Events: { type: object, required: [events], properties: { events: { type: array, items: Event } } }
OneResult: { type: object, required: [result], properties: { result: Result } }
Page: { type: object, properties: { ariaSnapshot: Text, url: Text, result: Result } }
Made: { type: object, required: [artifact], properties: { artifact: Artifact, eventId: Text } }
Closed: { type: object, required: [closed], properties: { closed: { type: boolean } } }
Deleted: { type: object, required: [deleted], properties: { deleted: { type: boolean } } }
Message: { type: object, description: A JSON-RPC message. }
Error: { type: object, required: [error], properties: { error: Text } }
