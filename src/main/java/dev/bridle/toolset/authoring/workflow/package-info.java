/** bflow's workflow files, translated for the runner and the engine. */
@NullMarked
package dev.bridle.toolset.authoring.workflow;

import org.jspecify.annotations.NullMarked;
