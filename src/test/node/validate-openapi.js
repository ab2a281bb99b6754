// Validates OpenAPI documents against the official schema, and resolves their references.
// Usage: node validate-openapi.js FILE...
import assert from 'node:assert/strict';
import { Validator } from '@seriousme/openapi-schema-validator';

for (const file of process.argv.slice(2)) {
  const validator = new Validator();
  const { valid, errors } = await validator.validate(file);
  assert.ok(valid, JSON.stringify(errors, null, 2));
  validator.resolveRefs();
  console.log(`valid ${validator.version}`);
}
