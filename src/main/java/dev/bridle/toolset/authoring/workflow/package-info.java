/** bflow's workflow files, translated for the runner and the engine. */
@Internal
@NullMarked
package dev.bridle.toolset.authoring.workflow;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
