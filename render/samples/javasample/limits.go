package javasample

import (
	"fmt"

	"mcpdoc/render/samples/plan"
)

const (
	// maxSlots is the JVM's limit on the arguments of a constructor, where a
	// long or a double takes two.
	maxSlots = 254
	// These keep a method within its 64 KiB, and a class within its 65,535 constants.
	maxFields    = 500
	maxVariants  = 1500
	maxConstants = 15000
)

// checkLimits says why a plan would not compile, if it would not.
func checkLimits(p *plan.Plan) error {
	var records []*plan.Record
	for _, packet := range p.Packets {
		records = append(records, packet.Record)
	}
	for _, declaration := range p.Declarations {
		switch d := declaration.(type) {
		case *plan.Record:
			records = append(records, d)
		case *plan.Union:
			if len(d.Variants) > maxVariants {
				return fmt.Errorf("%s has more than %d members, which one Java method cannot choose among", d.Name, maxVariants)
			}
			for _, v := range d.All() {
				records = append(records, v.Record)
			}
		case *plan.Constants:
			if len(d.Members) > maxConstants {
				return fmt.Errorf("%s has more than %d members, which one Java class cannot hold", d.Name, maxConstants)
			}
		}
	}
	for _, r := range records {
		if slots(r.Variables) > maxSlots || slots(r.Params) > maxSlots || countFields(r.Steps) > maxFields {
			return fmt.Errorf("%s has more fields than a Java record can hold", r.Name)
		}
	}
	return nil
}

func slots(variables []*plan.Variable) int {
	total := len(variables)
	for _, v := range variables {
		t := v.Type.Held()
		if t.Kind == plan.KindInteger && plan.IsWide(t.Number) || t.Kind == plan.KindFloat && t.Number.Bits == 64 {
			total++
		}
	}
	return total
}

func countFields(steps []plan.Step) (total int) {
	for _, step := range steps {
		switch {
		case step.Branch != nil:
			total += countFields(step.Branch.Then) + countFields(step.Branch.Else)
		case step.Measured != nil:
			total += 1 + countFields(step.Measured.Steps)
		default:
			total++
		}
	}
	return total
}
