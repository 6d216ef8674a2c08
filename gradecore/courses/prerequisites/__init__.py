"""Which earlier courses and outcomes go with passing each course.

    transcript -> history -> links (marks, allowing for general attainment) --+-> fitting -> result
                          -> inputs -> selection -> logistic -> validation ---+

The pass models follow Alper and Çataltepe (2012).
"""
