/** bflow's eight tools, with which an agent works out a task and publishes it as a workflow. */
@Internal
@NullMarked
package dev.bridle.toolset.authoring;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
