// Runs a script as a console does, which gives the value of its last statement.

const AsyncFunction = /** @type {FunctionConstructor} */ ((async () => {}).constructor);

/** @param {string} body */
function compiled(body) {
  try {
    return AsyncFunction(body);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Gives `refusal`, with nothing run, in a page that forbids eval. @param {string} source @param {string} refusal */
export async function run(source, refusal) {
  let expression;
  try {
    expression = compiled(`return (\n${source}\n)`);
  } catch {
    return refusal;
  }
  // Like a program, a static block may neither return nor await.
  const isProgram = !expression && compiled(`class Program { static {\n${source}\n} }`);
  const value = await (isProgram ? (0, eval)(source) : (expression ?? AsyncFunction(source))());
  // `evaluate` would call a function, such as one that the script has only assigned.
  return typeof value === 'function' ? undefined : value;
}
