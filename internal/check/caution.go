package check

import (
	"cmp"
	"fmt"

	"github.com/prioritylint/prioritylint/internal/deploy"
	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/template"
	"github.com/prioritylint/prioritylint/internal/syntax/text"
)

// caution returns the reason why no fix to an object is safe, whatever its rule
// says, or "".
func (c *check) caution(s subject) string {
	if generated := c.generatedCaution(); generated != "" {
		return generated
	}
	o := s.renderings[0].object.object
	if o.Document.Partial {
		return "more text is added to this pod later, and may set its priority"
	}
	if control := c.yttControl(); control != "" {
		return control
	}
	if s.unseen.OutOfView != "" {
		return s.unseen.OutOfView + " is out of view, and may set the priority"
	}
	if installers := c.installersCaution(); installers != "" {
		return installers
	}
	if rival, wakes := c.wakesRival(o); wakes {
		return fmt.Sprintf("the kubelet rejects this file today, and once it is mended would run it in place of %s", rival.Path)
	}
	return ""
}

// generatedCaution returns a caution if a program writes the file, and otherwise "".
func (c *check) generatedCaution() string {
	if sign := c.view.Generated(); sign != "" {
		return "the file seems to be generated or to be test data, since " + sign + "; fix its source"
	}
	return ""
}

// installersCaution returns a caution if not all that may install the file was followed, and otherwise "".
func (c *check) installersCaution() string {
	if at := c.view.Installs().CutShort; at.Path != "" {
		return fmt.Sprintf("the loops around %v are too long to follow, and may install it", at)
	}
	return ""
}

// findYttControl returns a caution if ytt decides which keys of a file are written, and otherwise "".
func findYttControl(data []byte) string {
	control, found := template.YttControl(data)
	if !found {
		return ""
	}
	line, _ := (&text.Cursor{Data: data}).Position(control.Start)
	return fmt.Sprintf("ytt's comment on line %d decides which keys are written", line)
}

// losesGrace returns a caution if a fix would move a static pod from a stage of the
// shutdown that has some time into one that has none. Otherwise it returns "".
func losesGrace(r *report, view *deploy.View) string {
	if !r.object.Static {
		return ""
	}
	before, _ := r.object.object.AsWritten().Spec.Get(k8s.NumberKey).Int()
	for _, c := range combine(r.allChanges()) {
		if !c.writes() || c.to.Name() != k8s.NumberKey {
			continue
		}
		after, _ := cmp.Or(c.value, c.from.field.Scalar()).Int()
		had, _ := view.ShutdownSeconds(before)
		if gets, known := view.ShutdownSeconds(after); known && gets == 0 && had > 0 {
			return fmt.Sprintf("the kubelet's settings give that priority 0 s to stop, and the pod's present one %d s", had)
		}
	}
	return ""
}

// checksummedIn returns the path of a file that installs this one under a checksum, or "".
func (c *check) checksummedIn() string {
	for _, install := range c.view.Installs().All {
		if install.Checksum {
			return install.At.Path
		}
	}
	return ""
}

// wakesRival returns the pod that runs today, if mending o would make the kubelet prefer o.
func (c *check) wakesRival(o *object.Object) (Location, bool) {
	name, ok := o.KubeletName()
	if !ok || !o.Rejected() {
		return Location{}, false
	}
	rivals := c.view.Rivals(name)
	return rivals.Last, rivals.Total > 0 && !rivals.Outranked
}
